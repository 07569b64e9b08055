// Compares the area of a drawing with a picture of the same file.
#pragma once

#include <cairo.h>

#include "asset/drawing.h"

void coverage_trace(cairo_t *cairo, Outline loop);
// Both are drawn `side` pixels long. Counts the blocks of 2 by 2 pixels that one covers and the
// other leaves clear. SIZE_MAX if the picture cannot be drawn.
size_t coverage_misses(const Drawing *drawing, const char *picture, int side);
