/* --engine, --speed and what else the commands that run the processor share. */
#pragma once

#include <glib.h>

#include "emu/machine.h"

typedef struct {
    Pdp8Engine engine;
    double speed; /* as a multiple of a real PDP-8/e's; 0 is as fast as possible */
    bool speed_given;
    Pdp8Absent absent;
} EngineOptions;

/* `options` starts as zeros, and must outlive the parsing. */
void engine_add_options(GOptionContext *context, EngineOptions *options);

/* Makes a new machine the one that the options ask for. */
void engine_set_up(Pdp8 *m, const EngineOptions *options);

/* --limit and --stats. */
typedef struct {
    char *limit;
    gboolean stats;
} Counting;

void counting_add_options(GOptionContext *context, Counting *counting);
void counting_clear(Counting *counting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counting, counting_clear)
bool counting_limit(const Counting *counting, Pdp8Limit *limit, GError **error);
void counting_report(const Counting *counting, const Pdp8 *m);

/* These say where the machine stopped, and return the exit status. */
int engine_report_halt(const Pdp8 *m, int status);
int engine_report_limit(const Pdp8 *m);
