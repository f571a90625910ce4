/* Where everything is on the KC8-EA, and its colours. */
#pragma once

#include "panel/protocol.h"
#include "panel/window/canvas.h"

enum { PANEL_WIDTH = 1280, FACE_HEIGHT = 585, DRAWER_HEIGHT = 295 };

enum {
    FACE = 0x2c231d,
    ORANGE = 0xf05e2d,
    AMBER = 0xf6a01b,
    DARK_LAMP = 0x413a32,
    CREAM = 0xf0dcc3,
    WHITE = 0xfffaf2,
    BLACK = 0x000000,
    CABINET = 0x14110f,
};

#define COLUMN 37.4F /* from one bit to the next */
#define LAMP_RADIUS 9.0F
#define ADDRESS_Y 215.0F
#define DATA_Y 255.0F
#define RUN_LAMP ((Point){899, ADDRESS_Y})
#define KNOB ((Point){866, 325.5F})
#define KEY_LOCK ((Point){147.5F, 484})
#define SELECTOR_BOX ((Box){772.1F, 274.5F, 917, 376.5F})
#define KEY_LABELS ((Box){85, 412, 210, 446})

/* The parts that are drawn again as they change. Each of the first three takes in the one before. */
#define LAMP_AREA ((Box){196, 183, 932, 287})
#define CONTROL_AREA ((Box){70, 183, 1215, 540})
#define FACE_AREA ((Box){0, 0, PANEL_WIDTH, FACE_HEIGHT})
#define DRAWER_AREA ((Box){0, FACE_HEIGHT, PANEL_WIDTH, FACE_HEIGHT + DRAWER_HEIGHT})

typedef struct {
    Box label; /* the paddle is below it */
    const char *name;
    Colour colour;
    bool springs;   /* back, when let go */
    bool thrown_up; /* rather than down */
} PaddleLayout;

PaddleLayout layout_paddle(PanelPaddle paddle);

/* Bit 0 is the leftmost; the EMA lamps are bits -3 to -1. */
float layout_bit_x(int bit);
Box layout_column(int first_bit, int bits, float top, float bottom);
Colour layout_bit_colour(int bit);

float layout_selector_y(PanelRow position);
/* The point at `distance` from `centre` in the direction in which the knob or the key points. */
Point layout_selector_point(PanelRow position, float distance);
Point layout_key_point(PanelKey position, float distance);
Box layout_key_label(PanelKey position);
