/* Smooth shapes at any scale. Lengths are in the panel's own units, of which it is 1280 wide. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Colour; /* 0xRRGGBB */

typedef struct {
    float x, y;
} Point;

typedef struct {
    float left, top, right, bottom;
} Box;

typedef struct {
    int left, top, right, bottom;
} Pixels;

typedef struct {
    Colour top, bottom;
    float opacity;
    float blur; /* the width over which the edge fades */
} Paint;

#define FLAT(colour) ((Paint){colour, colour, 1, 0})
#define SHADED(top, bottom) ((Paint){top, bottom, 1, 0})
#define HAZE(colour, opacity, blur) ((Paint){colour, colour, opacity, blur})

typedef struct {
    Colour *pixels;
    int width, height;
    float scale;  /* pixels to the unit */
    Point origin; /* in pixels */
} Canvas;

/* Strokes have round joins and square ends. */
typedef struct {
    Point from, to;
    bool first, last;
} Segment;

Colour colour_mix(Colour from, Colour to, float share);

static inline Box box_grow(Box box, float by)
{
    return (Box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline Box box_around(Point centre, float radius)
{
    return box_grow((Box){centre.x, centre.y, centre.x, centre.y}, radius);
}

static inline Point box_centre(Box box)
{
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool box_holds(Box box, Point p)
{
    return p.x >= box.left && p.x < box.right && p.y >= box.top && p.y < box.bottom;
}

/* The pixels of the canvas that a box touches. */
Pixels canvas_pixels(const Canvas *c, Box box);
void canvas_copy(Canvas *c, const Canvas *from, Box box);

void canvas_box(Canvas *c, Box box, float corner_radius, Paint paint);
void canvas_disc(Canvas *c, Point centre, float radius, Paint paint);
void canvas_stroke(Canvas *c, const Segment *segments, size_t count, float width, Paint paint);
void canvas_line(Canvas *c, Point from, Point to, float width, Paint paint);
/* Stretches a square of `side` by `side` colours over a box. */
void canvas_mosaic(Canvas *c, Box box, const Colour *cells, int side);
