/* The bezel and the silk screen. */
#include "panel/window/draw.h"

#include <glib.h>

#define RULE 1.2F
#define LEGEND ((TextStyle){.size = 6, .weight = 1.15F, .colour = WHITE, .align = ALIGN_CENTRE})

static void outline(Canvas *c, Box b)
{
    b = (Box){b.left - RULE / 2, b.top - RULE / 2, b.right - RULE / 2, b.bottom - RULE / 2};
    canvas_box(c, (Box){b.left, b.top, b.right, b.top + RULE}, 0, FLAT(WHITE));
    canvas_box(c, (Box){b.left, b.bottom, b.right, b.bottom + RULE}, 0, FLAT(WHITE));
    canvas_box(c, (Box){b.left, b.top, b.left + RULE, b.bottom}, 0, FLAT(WHITE));
    canvas_box(c, (Box){b.right, b.top, b.right + RULE, b.bottom}, 0, FLAT(WHITE));
    canvas_box(c, (Box){b.right, b.bottom, b.right + RULE, b.bottom + RULE}, 0, FLAT(WHITE));
}

static void caption(Canvas *c, Box box, float size, const char *text)
{
    TextStyle style = LEGEND;
    style.size = size;
    style.weight = MAX(style.weight, size / 6);
    style.room = box.right - box.left - 3;
    text_draw(c, box_centre(box), style, text);
}

/* White on the pure amber would be hard to read, so printed areas are a little deeper than the paddles. */
static void ink(Canvas *c, Box box, Colour colour)
{
    canvas_box(c, box, 0, FLAT(colour_mix(colour, 0x802800, colour == FACE ? 0 : 0.14F)));
}

static void label(Canvas *c, Box box, Colour colour, float size, const char *text)
{
    ink(c, box, colour);
    outline(c, box);
    caption(c, box, size, text);
}

static void draw_bezel(Canvas *c)
{
    Box outside = {6, 6, PANEL_WIDTH - 6, FACE_HEIGHT - 6}, glass = box_grow(outside, -32);
    canvas_box(c, outside, 30, SHADED(0xfff8ec, 0xa8937c));
    canvas_box(c, box_grow(outside, -3), 27, (Paint){CREAM, 0xe0c8ac, 1, 3});
    canvas_box(c, box_grow(glass, 7), 22, (Paint){0xa8937c, 0xfff4e4, 1, 3});
    canvas_box(c, glass, 16, FLAT(0x0d0a08));
    canvas_box(c, (Box){glass.left + 4, glass.top + 8, glass.right - 4, glass.bottom - 3}, 14,
               (Paint){0x322822, 0x261e19, 1, 7});
}

static void draw_logo(Canvas *c)
{
    TextStyle style = {.size = 23, .weight = 4.2F, .colour = WHITE, .align = ALIGN_CENTRE};
    for (int i = 0; i < 7; i++) {
        Box box = {147 + 29 * (float)i, 86, 174 + 29 * (float)i, 128};
        canvas_box(c, box, 0, FLAT(FACE));
        text_draw(c, (Point){box_centre(box).x, 105}, style, (char[]){"digital"[i], 0});
    }
    style = (TextStyle){.size = 26, .weight = 6, .colour = WHITE, .pitch = 26};
    text_draw(c, (Point){368, 103}, style, "pdp");
    text_draw(c, (Point){368, 103}, (TextStyle){26, 3.6F, ORANGE, .pitch = 26}, "pdp");
    text_draw(c, (Point){446, 103}, (TextStyle){26, 5, WHITE, .spacing = -2}, "8/e");
}

static void draw_banner(Canvas *c)
{
    canvas_box(c, (Box){85, 80, 1194, 133}, 0, FLAT(ORANGE));
    ink(c, (Box){85, 133, 1194, 152}, AMBER);
    outline(c, (Box){85, 80, 1194, 133});
    outline(c, (Box){85, 133, 1194, 152});
    draw_logo(c);
    text_draw(c, (Point){146, 141.5F}, (TextStyle){9, 1.35F, WHITE, .spacing = 0.15F},
              "digital equipment corporation \xb7 maynard, massachusetts");
}

static void draw_socket(Canvas *c, Point at)
{
    canvas_disc(c, at, LAMP_RADIUS + 1.5F, SHADED(0x15100d, 0x4a3f36));
    canvas_disc(c, at, LAMP_RADIUS, SHADED(0x332d27, DARK_LAMP));
}

static void draw_lamp_rows(Canvas *c)
{
    caption(c, layout_column(0, PANEL_BITS, 163, 181), 8, "MEMORY ADDRESS");
    for (int bit = -3; bit < PANEL_BITS; bit += 3)
        label(c, layout_column(bit, 3, 182, 199), layout_bit_colour(bit), 8, bit < 0 ? "EMA" : "");
    label(c, (Box){RUN_LAMP.x - 20, 182, RUN_LAMP.x + 20, 199}, ORANGE, 8, "RUN");
    for (int bit = -3; bit < PANEL_BITS; bit++)
        draw_socket(c, (Point){layout_bit_x(bit), ADDRESS_Y});
    for (int bit = 0; bit < PANEL_BITS; bit++)
        draw_socket(c, (Point){layout_bit_x(bit), DATA_Y});
    draw_socket(c, RUN_LAMP);
}

static void draw_legend(Canvas *c)
{
    static const char *const names[][PANEL_BITS] = {
        {"F", "D", "E", "IR0", "IR1", "IR2", "MD DIR", "DATA\nCONT", "SW", "PAUSE", "BRK\nPROG", "BRK"},
        {"LINK", "GT", "INT BUS", "NO INT", "ION", "UM", "IF0", "IF1", "IF2", "DF0", "DF1", "DF2"},
    };
    float top = SELECTOR_BOX.top;
    for (int bit = 0; bit < PANEL_BITS; bit++) {
        Colour colour = layout_bit_colour(bit);
        label(c, layout_column(bit, 1, top, top + 17), colour, strchr(names[0][bit], '\n') ? 4.3F : 6,
              names[0][bit]);
        label(c, layout_column(bit, 1, top + 17, top + 34), colour, 6, names[1][bit]);
        label(c, layout_column(bit, 1, top + 34, SELECTOR_BOX.bottom), colour, 6, "");
        caption(c, layout_column(bit, 1, top + 34, top + 59), 9, layout_paddle(PANEL_BITS - 1 - bit).name);
    }
}

static void draw_selector(Canvas *c)
{
    static const struct {
        const char *name;
        float end;
    } positions[] = {{"STATE", 816}, {"STATUS", 823}, {"AC", 798}, {"MD", 799}, {"MQ", 800}, {"BUS", 804}};
    outline(c, SELECTOR_BOX);
    for (PanelRow row = PANEL_STATE; row <= PANEL_BUS; row++) {
        float y = layout_selector_y(row);
        Point bend = layout_selector_point(row, (y - KNOB.y) / (layout_selector_point(row, 1).y - KNOB.y));
        text_draw(c, (Point){778, y}, (TextStyle){7, 1.2F, .colour = WHITE}, positions[row].name);
        canvas_box(c, (Box){positions[row].end, y - RULE / 2, bend.x, y + RULE / 2}, 0, FLAT(WHITE));
        canvas_line(c, bend, layout_selector_point(row, 20), RULE, FLAT(WHITE));
    }
}

static void draw_switch_labels(Canvas *c)
{
    static const char *const key_names[] = {"OFF", "POWER", "PANEL\nLOCK"};
    for (PanelKey key = PANEL_OFF; key <= PANEL_LOCK; key++)
        label(c, layout_key_label(key), key == PANEL_POWER ? AMBER : ORANGE, 6, key_names[key]);
    for (PanelPaddle paddle = 0; paddle < PANEL_PADDLES; paddle++) {
        PaddleLayout p = layout_paddle(paddle);
        label(c, p.label, p.colour, paddle < PANEL_SW ? 9 : 6, p.name);
        canvas_box(c, (Box){p.label.left, 455, p.label.right, 501}, 0, FLAT(0x0a0706));
    }
    Box clear = layout_paddle(PANEL_CLEAR).label, cont = layout_paddle(PANEL_CONT).label;
    label(c, layout_column(0, PANEL_BITS, KEY_LABELS.top, clear.top), FACE, 6, "SWITCH REGISTER");
    label(c, (Box){clear.left, KEY_LABELS.top, cont.right, clear.top}, FACE, 6, "START");
}

void draw_face(Canvas *c)
{
    draw_bezel(c);
    draw_banner(c);
    draw_lamp_rows(c);
    draw_legend(c);
    draw_selector(c);
    draw_switch_labels(c);
}
