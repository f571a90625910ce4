/* Holds emulated time to the host's clock. */
#pragma once

#include <stdint.h>

typedef struct {
    double speed;
    uint64_t time;
    int64_t host_time; /* when `time` was due, by g_get_monotonic_time */
} Pacer;

/* The host's time at which the emulated `time` is due. Time lost in a pause is not made up. */
int64_t pacer_due(Pacer *pacer, uint64_t time);
