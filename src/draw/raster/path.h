// Builds Cairo paths that are safe at any zoom. Cairo drops a shape whose edges reach about 96,000
// pixels, so what lies far outside the picture is pressed flat onto a guard box around it. Inside
// the box, a fill or a stroke covers just what it would have.
#pragma once

#include <cairo.h>

#include "geom/outline.h"

// In pixels. A wider stroke could reach into the picture from the guard box.
#define PATH_WIDEST_STROKE 30000.0

// All points are in user space. The current point must have been set for `from`.
void path_move(cairo_t *cairo, Vec2 to);
void path_line(cairo_t *cairo, Vec2 from, Vec2 to);
void path_curve(cairo_t *cairo, const Vec2 controls[4]);

// Each of these starts a new sub-path.
void path_outline(cairo_t *cairo, Outline outline, bool closed);
void path_box(cairo_t *cairo, Box box);
