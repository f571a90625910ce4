#include "panel/window/layout.h"

#include <math.h>

enum { LABEL_TOP = 412, LABEL_MIDDLE = 425, LABEL_BOTTOM = 446 };

static const PaddleLayout paddles[PANEL_PADDLES] = {
    [PANEL_SW] = {{245, LABEL_TOP, 289, LABEL_BOTTOM}, "SW", AMBER, .thrown_up = true},
    [PANEL_ADDR_LOAD] = {{807, LABEL_TOP, 847, LABEL_BOTTOM}, "ADDR\nLOAD", ORANGE, .springs = true},
    [PANEL_EXTD_ADDR_LOAD] = {{847, LABEL_TOP, 887, LABEL_BOTTOM},
                              "EXTD\nADDR\nLOAD",
                              AMBER,
                              .springs = true},
    [PANEL_CLEAR] = {{917, LABEL_MIDDLE, 957, LABEL_BOTTOM}, "CLEAR", ORANGE, .springs = true},
    [PANEL_CONT] = {{957, LABEL_MIDDLE, 997, LABEL_BOTTOM}, "CONT", AMBER, .springs = true},
    [PANEL_EXAM] = {{997, LABEL_TOP, 1037, LABEL_BOTTOM}, "EXAM", ORANGE, .springs = true},
    [PANEL_HALT] = {{1037, LABEL_TOP, 1077, LABEL_BOTTOM}, "HALT", AMBER, .springs = false},
    [PANEL_SING_STEP] = {{1077, LABEL_TOP, 1117, LABEL_BOTTOM}, "SING\nSTEP", ORANGE, .springs = false},
    [PANEL_DEP] = {{1150, LABEL_TOP, 1194, LABEL_BOTTOM}, "DEP", AMBER, .springs = true, .thrown_up = true},
};

PaddleLayout layout_paddle(PanelPaddle paddle)
{
    static const char *const numbers[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"};
    int bit = PANEL_BITS - 1 - (int)paddle;
    if (bit < 0)
        return paddles[paddle];
    return (PaddleLayout){layout_column(bit, 1, LABEL_MIDDLE, LABEL_BOTTOM), numbers[bit],
                          layout_bit_colour(bit), .thrown_up = true};
}

float layout_bit_x(int bit)
{
    return 342 + COLUMN * (float)bit;
}

Box layout_column(int first_bit, int bits, float top, float bottom)
{
    return (Box){layout_bit_x(first_bit) - COLUMN / 2, top, layout_bit_x(first_bit + bits) - COLUMN / 2,
                 bottom};
}

Colour layout_bit_colour(int bit)
{
    return (bit + 3) / 3 % 2 ? ORANGE : AMBER;
}

float layout_selector_y(PanelRow position)
{
    return 283 + 17 * (float)position;
}

static Point toward(Point centre, float degrees_clockwise, float distance)
{
    float angle = degrees_clockwise * (float)M_PI / 180;
    return (Point){centre.x + sinf(angle) * distance, centre.y - cosf(angle) * distance};
}

Point layout_selector_point(PanelRow position, float distance)
{
    return toward(KNOB, -36 * (float)position, distance);
}

Point layout_key_point(PanelKey position, float distance)
{
    return toward(KEY_LOCK, 55 * ((float)position - PANEL_POWER), distance);
}

Box layout_key_label(PanelKey position)
{
    Box label = KEY_LABELS;
    float width = (label.right - label.left) / 3;
    label.left += width * (float)position;
    label.right = label.left + width;
    return label;
}
