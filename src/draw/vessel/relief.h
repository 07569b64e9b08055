// Soft light and shade that make any flat outline look round, as masks in its own frame.
#pragma once

#include <cairo.h>

#include "geom/outline.h"

typedef struct Relief {
    cairo_pattern_t *shade; // strong at the walls, and more so on the right
    cairo_pattern_t *light; // a broad band left of the middle
} Relief;

// Covers `bounds`; the shade reaches in by a share of `size`.
Relief relief_make(Outline polygon, Box bounds, double size);
void relief_free(Relief *relief);
