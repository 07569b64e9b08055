// What every drawing function works with.
#pragma once

#include <cairo.h>

#include "base/picture.h"
#include "frame/frame.h"
#include "geom/contour.h"
#include "scene/scene.h"

typedef struct Canvas {
    cairo_t *cairo; // user space is the world: cm, y up
    const Scene *scene;
    const Frame *frame;
    Box view;       // the part of the world in the picture
    int32_t height; // of the picture, in its own pixels
    double pixel;   // cm to a pixel of what is drawn on
    double line; // cm: the fine line of this picture, 1/720 of its height but never under a pixel
    Style style; // of the object being drawn
    bool light;  // the background is light, so what must stand out from it should be dark
    const bool *shown;   // for each object, whether --only leaves it in; NULL for all
    double loop;         // simulated seconds after which decoration must repeat, or 0
    uint32_t layer;      // the one that PASS_LAYERS shows, from 1 at the bottom; 0 for all
    struct Looks *looks; // see draw/vessel/look.h
    struct Memos *memos; // see draw/memo.h
} Canvas;

// A Cairo that draws on the picture's pixels, until cairo_destroy().
cairo_t *canvas_open(Picture *picture);
// The pixels that the canvas draws on, outside any group.
Picture canvas_sheet(const Canvas *canvas);

// Sets `style`, and the `pixel` and `line` that go with it.
void canvas_set_style(Canvas *canvas, Style style);
// An object's opacity now; 0 if --only leaves it out.
double canvas_opacity(const Canvas *canvas, uint32_t object);
// From 0 up to 1, again about every `period` simulated seconds, and a whole number of times a loop.
double canvas_phase(const Canvas *canvas, double period, double offset);

void canvas_color(const Canvas *canvas, Color color);
// Adds to the current path.
void canvas_path(const Canvas *canvas, Outline outline, bool closed);
void canvas_loops(const Canvas *canvas, const Loops *loops);
void canvas_disc(const Canvas *canvas, Vec2 center, double radius);
void canvas_line_width(const Canvas *canvas, double width);
// Fill or stroke the current path, and clear it.
void canvas_fill(const Canvas *canvas, Color color);
void canvas_stroke(const Canvas *canvas, Color color, double width);
// Clear the cel inside, or outside, the current path, and clear the path.
void canvas_erase(const Canvas *canvas);
void canvas_keep(const Canvas *canvas);
// Gives all that is on the cel so far an outline of one pixel.
void canvas_outline_pixels(const Canvas *canvas, Color color);
// Fills the pixels that touch the current path's inside along a side, and clears the path: an
// outline that is exactly one pixel wide, for the `pixel` style.
void canvas_ring(const Canvas *canvas, Color color);
// Makes user space a posed object's own frame, until cairo_restore().
void canvas_enter(const Canvas *canvas, Pose pose);

// Sets a gradient as the source. Cairo's own gradients differ between CPUs; these do not.
void canvas_linear(const Canvas *canvas, Vec2 from, Vec2 to, const GradientStop *stops,
                   size_t count);
void canvas_radial(const Canvas *canvas, Vec2 center, Vec2 radii, const GradientStop *stops,
                   size_t count);
// Paints an ellipse of one colour that fades smoothly to nothing at its edge.
void canvas_glow(const Canvas *canvas, Vec2 center, Vec2 radii, Color color);
// Paints a picture of the scene's into a box of user space.
void canvas_image(const Canvas *canvas, const struct Image *image, Box box);
