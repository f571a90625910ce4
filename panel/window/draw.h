/* The parts of the picture, each in a file of its own. */
#pragma once

#include "panel/window/layout.h"
#include "panel/window/text.h"

/* How hot each lamp is, from 0 to 1. */
typedef struct {
    float address[PANEL_BITS], data[PANEL_BITS], ema[PANEL_BITS];
} Filaments;

enum { USES = 3 }; /* fetch, read and write, as the bits of PanelUse */

/* How lately each word and drive was used, from 0 (never) to 255. */
typedef struct {
    uint8_t core[PDP8_CORE_WORDS][USES];
    uint8_t drives[PANEL_DRIVES][USES];
} Afterglow;

/* What never changes: the bezel, the silk screen and the unlit lamps; the drawer's headings. */
void draw_face(Canvas *c);
void draw_empty_drawer(Canvas *c);

void draw_lamps(Canvas *c, const Filaments *filaments);
void draw_controls(Canvas *c, const PanelControls *controls);
void draw_drawer(Canvas *c, const PanelView *view, const Afterglow *afterglow, double speed);
void draw_help(Canvas *c);

/* Each moves `seconds` on towards what the view shows, and returns whether anything changed. */
bool filaments_follow(Filaments *filaments, const PanelView *view, PanelRow selector, float seconds);
bool afterglow_follow(Afterglow *afterglow, const PanelView *view, float seconds);
