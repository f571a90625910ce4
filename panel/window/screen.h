/* The SDL window, and the canvas that it shows. */
#pragma once

#include <SDL.h>

#include "panel/window/draw.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Canvas canvas, backdrop; /* the backdrop has all that never changes */
    bool drawer;
    bool damaged; /* since it was last presented */
} Screen;

/* Those that return false leave the reason with SDL_GetError. */
bool screen_open(Screen *screen);
void screen_close(Screen *screen);
/* Makes the window taller or shorter. Call screen_fit afterwards. */
void screen_set_drawer(Screen *screen, bool drawer);
/* Draws the backdrop for the window's present size. */
bool screen_fit(Screen *screen);

Point screen_point(const Screen *screen, int window_x, int window_y);
/* To draw an area again: wipe it back to the backdrop, draw on the canvas, and commit it. */
void screen_wipe(Screen *screen, Box area);
void screen_commit(Screen *screen, Box area);
void screen_present(Screen *screen);
