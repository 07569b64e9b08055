// What every drawing function works with.
#pragma once

#include <cairo.h>

#include "frame/frame.h"
#include "scene/scene.h"

typedef struct Canvas {
    cairo_t *cairo; // user space is the world: cm, y up
    const Scene *scene;
    const Frame *frame;
    Box view;     // the part of the world in the picture
    double pixel; // cm to a pixel of what is drawn on
    double line;  // cm: the fine line of this picture, 1/720 of its height but never under a pixel
    Style style;  // of the object being drawn
} Canvas;

void canvas_color(const Canvas *canvas, Color color);
// Adds to the current path.
void canvas_path(const Canvas *canvas, Outline outline, bool closed);
void canvas_disc(const Canvas *canvas, Vec2 center, double radius);
// Fill or stroke the current path, and clear it.
void canvas_fill(const Canvas *canvas, Color color);
void canvas_stroke(const Canvas *canvas, Color color, double width);
// Makes user space a posed object's own frame, until cairo_restore().
void canvas_enter(const Canvas *canvas, Pose pose);

// Sets a gradient as the source. Cairo's own gradients differ between CPUs; these do not.
void canvas_linear(const Canvas *canvas, Vec2 from, Vec2 to, const GradientStop *stops,
                   size_t count);
void canvas_radial(const Canvas *canvas, Vec2 center, Vec2 radii, const GradientStop *stops,
                   size_t count);
