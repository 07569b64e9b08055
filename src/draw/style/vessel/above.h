// Vessels and their liquid from above. User space is the picture's plane.
#pragma once

#include "draw/style/vessel/fittings.h"

// Each makes user space that of a GlassView, or the world's middle plane, until cairo_restore().
void above_enter_view(const Canvas *canvas, GlassAbove glass);
void above_enter_world(const Canvas *canvas, GlassAbove glass);

Finish above_finish(const Canvas *canvas, const GlassShape *glass);
void above_stroke(const Canvas *canvas, Area area, bool closed, Color color, double width);
// To whole pixels of the current path.
void above_clip_hard(const Canvas *canvas);

// Makes the source a picture of the slants within `box`. The view's origin is at `origin`.
typedef uint32_t SlantPixel(const void *context, Slant slant, double y);
void above_use_slants(const Canvas *canvas, const SlantMap *map, Vec2 origin, Box box,
                      SlantPixel *pixel_of, const void *context);

// White where the first `count` layers show.
void above_cover_layers(const Canvas *canvas, const LayersShape *layers, size_t count);
