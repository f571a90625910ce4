/* Every shape is a distance from its edge, and a pixel is covered by as much as that distance allows. */
#include "panel/window/canvas.h"

#include <glib.h>
#include <math.h>
#include <string.h>

Colour colour_mix(Colour from, Colour to, float share)
{
    uint32_t weight = (uint32_t)(share * 256), rest = 256 - weight;
    uint32_t red_blue = (from & 0xff00ff) * rest + (to & 0xff00ff) * weight;
    uint32_t green = (from & 0xff00) * rest + (to & 0xff00) * weight;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static Point point_in_pixels(const Canvas *c, Point p)
{
    return (Point){c->origin.x + p.x * c->scale, c->origin.y + p.y * c->scale};
}

static Box box_in_pixels(const Canvas *c, Box box)
{
    Point a = point_in_pixels(c, (Point){box.left, box.top});
    Point b = point_in_pixels(c, (Point){box.right, box.bottom});
    return (Box){a.x, a.y, b.x, b.y};
}

static Pixels clip(const Canvas *c, Box b)
{
    return (Pixels){CLAMP((int)b.left, 0, c->width), CLAMP((int)b.top, 0, c->height),
                    CLAMP((int)b.right + 1, 0, c->width), CLAMP((int)b.bottom + 1, 0, c->height)};
}

Pixels canvas_pixels(const Canvas *c, Box box)
{
    return clip(c, box_in_pixels(c, box));
}

void canvas_copy(Canvas *c, const Canvas *from, Box box)
{
    Pixels area = canvas_pixels(c, box);
    for (int y = area.top; y < area.bottom; y++) {
        size_t start = (size_t)y * c->width + area.left;
        memcpy(c->pixels + start, from->pixels + start, (area.right - area.left) * sizeof *c->pixels);
    }
}

static float coverage(float distance, float softness)
{
    float share = CLAMP(0.5F - distance / softness, 0.0F, 1.0F);
    return softness > 1 ? share * share * (3 - 2 * share) : share;
}

/* From a rectangle's edge, of a point that lies `x` and `y` beyond its sides. */
static float beyond(float x, float y)
{
    return x > 0 && y > 0 ? sqrtf(x * x + y * y) : MAX(x, y);
}

static Colour shade(Paint paint, Pixels area, int y)
{
    return colour_mix(paint.top, paint.bottom, (float)(y - area.top) / (float)(area.bottom - area.top));
}

static void cover(Colour *pixel, Colour colour, float share)
{
    *pixel = colour_mix(*pixel, colour, share);
}

static void fill(Canvas *c, Box b, float radius, Paint paint)
{
    float softness = MAX(paint.blur * c->scale, 1);
    Pixels area = clip(c, box_grow(b, softness / 2));
    Point centre = box_centre(b), reach = {b.right - centre.x - radius, b.bottom - centre.y - radius};
    for (int y = area.top; y < area.bottom; y++) {
        Colour colour = shade(paint, area, y), *row = c->pixels + (size_t)y * c->width;
        float down = fabsf((float)y + 0.5F - centre.y) - reach.y;
        for (int x = area.left; x < area.right; x++) {
            float distance = beyond(fabsf((float)x + 0.5F - centre.x) - reach.x, down) - radius;
            cover(&row[x], colour, paint.opacity * coverage(distance, softness));
        }
    }
}

/* Straight edges fall between pixels, and a thin rule has the same weight wherever it lies. */
void canvas_box(Canvas *c, Box box, float corner_radius, Paint paint)
{
    Box b = box_in_pixels(c, box), whole = {roundf(b.left), roundf(b.top), roundf(b.right), roundf(b.bottom)};
    if (box.right - box.left < 2)
        whole.right = whole.left + MAX(roundf(b.right - b.left), 1);
    if (box.bottom - box.top < 2)
        whole.bottom = whole.top + MAX(roundf(b.bottom - b.top), 1);
    fill(c, whole, corner_radius * c->scale, paint);
}

void canvas_disc(Canvas *c, Point centre, float radius, Paint paint)
{
    fill(c, box_in_pixels(c, box_around(centre, radius)), radius * c->scale, paint);
}

static Box bounds(const Segment *segments, size_t count)
{
    Box b = box_around(segments->from, 0);
    for (const Segment *s = segments; s < segments + count; s++)
        b = (Box){MIN(b.left, MIN(s->from.x, s->to.x)), MIN(b.top, MIN(s->from.y, s->to.y)),
                  MAX(b.right, MAX(s->from.x, s->to.x)), MAX(b.bottom, MAX(s->from.y, s->to.y))};
    return b;
}

/* A stroke's coverage is gathered first, so that its joins are painted only once. */
typedef struct {
    Pixels area;
    float *shares;
    float half_width, softness, margin; /* the first two in pixels */
} Mask;

static float *mask_at(const Mask *mask, int x, int y)
{
    return &mask->shares[(y - mask->area.top) * (mask->area.right - mask->area.left) + x - mask->area.left];
}

static void mask_segment(const Canvas *c, Mask *mask, const Segment *s)
{
    Point from = point_in_pixels(c, s->from), to = point_in_pixels(c, s->to);
    float length = hypotf(to.x - from.x, to.y - from.y), half = mask->half_width;
    Point way = length > 0 ? (Point){(to.x - from.x) / length, (to.y - from.y) / length} : (Point){1, 0};
    Pixels area = canvas_pixels(c, box_grow(bounds(s, 1), mask->margin));
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            Point p = {(float)x + 0.5F - from.x, (float)y + 0.5F - from.y};
            float along = p.x * way.x + p.y * way.y, across = fabsf(p.x * way.y - p.y * way.x);
            float past = MAX(-along, along - length), *share = mask_at(mask, x, y);
            bool square = along < 0 ? s->first : s->last;
            float distance = (square ? MAX(past, across) : beyond(past, across)) - half;
            *share = MAX(*share, coverage(distance, mask->softness));
        }
}

void canvas_stroke(Canvas *c, const Segment *segments, size_t count, float width, Paint paint)
{
    if (!count)
        return;
    Mask mask = {.half_width = width * c->scale / 2, .softness = MAX(paint.blur * c->scale, 1)};
    mask.margin = 0.75F * (width + mask.softness / c->scale);
    Pixels area = mask.area = canvas_pixels(c, box_grow(bounds(segments, count), mask.margin));
    mask.shares = g_new0(float, (area.right - area.left) * (area.bottom - area.top));
    for (size_t i = 0; i < count; i++)
        mask_segment(c, &mask, &segments[i]);
    for (int y = area.top; y < area.bottom; y++) {
        Colour colour = shade(paint, area, y), *row = c->pixels + (size_t)y * c->width;
        for (int x = area.left; x < area.right; x++)
            cover(&row[x], colour, paint.opacity * *mask_at(&mask, x, y));
    }
    g_free(mask.shares);
}

void canvas_line(Canvas *c, Point from, Point to, float width, Paint paint)
{
    canvas_stroke(c, &(Segment){from, to, false, false}, 1, width, paint);
}

void canvas_mosaic(Canvas *c, Box box, const Colour *cells, int side)
{
    Pixels area = canvas_pixels(c, box);
    int width = area.right - area.left - 1, height = area.bottom - area.top - 1;
    for (int y = 0; y < height; y++) {
        Colour *row = c->pixels + (size_t)(area.top + y) * c->width + area.left;
        for (int x = 0; x < width; x++)
            row[x] = cells[y * side / height * side + x * side / width];
    }
}
