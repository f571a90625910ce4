/* --engine and --speed, for every command that runs the processor. */
#pragma once

#include <glib.h>

#include "emu/machine.h"

typedef struct {
    Pdp8Engine engine;
    double speed; /* as a multiple of a real PDP-8/e's; 0 is as fast as possible */
    bool speed_given;
} EngineOptions;

/* `options` starts as zeros, and must outlive the parsing. */
void engine_add_options(GOptionContext *context, EngineOptions *options);

/* Holds emulated time to the host's clock. */
typedef struct {
    double speed;
    uint64_t time;
    int64_t host_time; /* when `time` was due, by g_get_monotonic_time */
} Pacer;

/* The host's time at which the emulated `time` is due. Time lost in a pause is not made up. */
int64_t pacer_due(Pacer *pacer, uint64_t time);
