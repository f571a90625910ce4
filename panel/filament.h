/* A filament heats quickly and cools more slowly. */
#pragma once

#include <math.h>

#define FILAMENT_HEATING 0.020F /* time constants, in seconds */
#define FILAMENT_COOLING 0.045F

/* The heat after `seconds` with the current on for `share` of the time. It arrives, so that drawing can stop.
 */
static inline float filament_follow(float heat, float share, float seconds)
{
    float gap = (heat - share) * expf(-seconds / (share > heat ? FILAMENT_HEATING : FILAMENT_COOLING));
    return fabsf(gap) < 0.004F ? share : share + gap;
}
