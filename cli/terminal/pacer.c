#include "cli/terminal/pacer.h"

#include <glib.h>

#include "emu/machine.h"

#define GREATEST_LAG (G_USEC_PER_SEC / 10)

int64_t pacer_due(Pacer *pacer, uint64_t time)
{
    int64_t now = g_get_monotonic_time();
    if (time >= pacer->time)
        pacer->host_time += (int64_t)((double)(time - pacer->time) / PDP8_MICROSECOND / pacer->speed);
    pacer->time = time;
    if (pacer->host_time < now - GREATEST_LAG)
        pacer->host_time = now;
    return pacer->host_time;
}
