/* What the mouse and the keyboard do. */
#pragma once

#include <SDL.h>

#include "panel/window/layout.h"

typedef struct {
    PanelControls controls;
    bool drawer, help;
} Settings;

/* `pointer` is where the mouse is, in the panel's units. */
void input_obey(Settings *settings, const SDL_Event *event, Point pointer);
const char *input_key_name(PanelPaddle paddle);
