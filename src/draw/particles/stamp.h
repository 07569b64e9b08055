// Small discs and rings written straight into a cel. There are thousands in a picture, and a Cairo
// path for each would cost more than all the rest.
#pragma once

#include "draw/canvas.h"

typedef struct Stamp {
    cairo_surface_t *surface;
    uint32_t *pixels; // NULL if the surface could not be made
    int32_t width, height, stride;
    cairo_matrix_t matrix;
    bool hard, atop;
} Stamp;

// Takes the canvas's transform, and its operator if that is ATOP; any other counts as OVER. No
// group may be pushed, and Cairo must not draw until stamp_end().
Stamp stamp_begin(const Canvas *canvas);
void stamp_end(const Stamp *stamp);

// The part of a disc outside `inner`, which may be 0.
void stamp_ring(const Stamp *stamp, Vec2 center, double inner, double outer, Color color);
