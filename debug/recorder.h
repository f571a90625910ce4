/* Stands between a machine and its host. What the host answers is kept in the history, and in a replay the
 * history answers instead, so that nothing outside is touched twice. */
#pragma once

#include "debug/history.h"

typedef struct {
    History *history;
    Pdp8 *machine;
    Pdp8Host host;
    void (*note_input)(History *history);
} Recorder;

void recorder_attach(Recorder *r, History *history, Pdp8 *machine, void (*note_input)(History *history));
void recorder_detach(const Recorder *r);
