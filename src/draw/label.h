// Short text in the built-in font, filled as paths so that every machine draws the same pixels.
#pragma once

#include <cairo.h>
#include <stdbool.h>

#include "base/color.h"
#include "base/vec2.h"

// `at` and `size` are in pixels, whatever the current transform. `anchor` is the point of the text
// that lies on `at`: x from 0 (left) to 1 (right), y from 0 (top of capitals) to 1 (baseline).
void label_draw(cairo_t *cairo, const char *utf8, Vec2 at, Vec2 anchor, double size, Color color);
double label_width(const char *utf8, double size);
// Adds the text to the current path instead, `size` to the em, in a user space whose y is up.
void label_path(cairo_t *cairo, const char *utf8, Vec2 at, Vec2 anchor, double size, bool bold);
