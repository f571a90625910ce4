/* A native session whose keys come from the input, with a folder and a DECtape of its own. */
#pragma once

#include "monitor/monitor.h"
#include "tests/fuzz/target.h"

typedef struct {
    Monitor *monitor;
    Input *keys;
    unsigned runs; /* of the processor, from trap to trap */
} Sandbox;

void sandbox_open(Sandbox *sandbox, Input *keys);

/* Aborts if anything outside the mounted folder has changed. */
void sandbox_close(Sandbox *sandbox);
