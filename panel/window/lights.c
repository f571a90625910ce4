/* The lit lamps. */
#include "panel/window/draw.h"

#include "panel/filament.h"

static bool follow_row(float *heat, const uint8_t *glow, float seconds)
{
    bool changed = false;
    for (int bit = 0; bit < PANEL_BITS; bit++) {
        float before = heat[bit];
        heat[bit] = filament_follow(before, (float)glow[bit] / PANEL_FULL_GLOW, seconds);
        changed |= heat[bit] != before;
    }
    return changed;
}

bool filaments_follow(Filaments *filaments, const PanelView *view, PanelRow selector, float seconds)
{
    bool changed = follow_row(filaments->address, view->glow[PANEL_ADDRESS], seconds);
    changed |= follow_row(filaments->ema, view->glow[PANEL_EMA], seconds);
    return follow_row(filaments->data, view->glow[selector], seconds) || changed;
}

/* A filament that is half on is redder as well as dimmer. */
static void draw_lamp(Canvas *c, Point at, float heat)
{
    if (heat == 0)
        return;
    float light = powf(heat, 0.6F);
    canvas_disc(c, at, 13, HAZE(0xff8a20, 0.42F * heat, 24));
    canvas_disc(c, at, LAMP_RADIUS, HAZE(colour_mix(0xc8480c, 0xffb648, heat), light, 1.2F));
    canvas_disc(c, at, 5.6F, HAZE(colour_mix(0xff9430, 0xfffbe6, heat), light, 7));
}

void draw_lamps(Canvas *c, const Filaments *filaments)
{
    for (int bit = 0; bit < PANEL_BITS; bit++) {
        draw_lamp(c, (Point){layout_bit_x(bit), ADDRESS_Y}, filaments->address[bit]);
        draw_lamp(c, (Point){layout_bit_x(bit), DATA_Y}, filaments->data[bit]);
    }
    for (int bit = -3; bit < 0; bit++)
        draw_lamp(c, (Point){layout_bit_x(bit), ADDRESS_Y}, filaments->ema[PANEL_BITS + bit]);
    draw_lamp(c, RUN_LAMP, filaments->ema[PANEL_RUN_BIT]);
}
