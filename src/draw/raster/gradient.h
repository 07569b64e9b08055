// Gradients. Cairo's own differ between CPUs; these do not.
#pragma once

#include "draw/raster/canvas.h"

// Premultiplied, so that a stop which is transparent lends no colour.
Color gradient_at(const GradientStop *stops, size_t count, double at);

// Each sets the source.
void gradient_linear(const Canvas *canvas, Vec2 from, Vec2 to, const GradientStop *stops,
                     size_t count);
void gradient_radial(const Canvas *canvas, Vec2 center, Vec2 radii, const GradientStop *stops,
                     size_t count);
// Paints an ellipse of one colour that fades smoothly to nothing at its edge.
void gradient_glow(const Canvas *canvas, Vec2 center, Vec2 radii, Color color);

// The texels of a new surface, to fill and then make the source. `matrix` leads to them from user
// space.
uint32_t *gradient_new_texture(int32_t width, int32_t height, cairo_surface_t **surface);
void gradient_use_texture(const Canvas *canvas, cairo_surface_t *surface, cairo_matrix_t matrix);
