// What annotations are drawn with: letters, lines and plates.
#pragma once

#include "draw/canvas.h"
#include "scene/annotation/stage.h"

// The track's colour now, or `usual` if it has none.
Color pen_color(const Canvas *canvas, const Track *track, Color usual);
// White, or dark on a light background.
Color pen_ink(const Canvas *canvas);
// What stands out against a colour: white or dark.
Color pen_contrast(Color color);
// How much of itself the object has drawn, from 0 to 1.
double pen_drawn(const Canvas *canvas, uint32_t object);

typedef struct Nib {
    Color color;
    Color outline; // may be transparent
    double drawn;  // the share of the letters that are written
} Nib;

// `origin` is the left end of its first baseline.
void pen_letters(const Canvas *canvas, const Lettering *lettering, Vec2 origin, double em, Nib nib);
void pen_label(const Canvas *canvas, const SetLabel *label, Nib nib);

typedef struct Stroke {
    Color color;
    double width;
    bool dashed;
    Box clip; // what lies outside it is left out, however far away
} Stroke;

// A point that is not a number breaks the line.
void pen_line(const Canvas *canvas, Outline line, Stroke stroke);
// The part of a line between two distances from its start.
void pen_part(const Canvas *canvas, Outline line, double from, double to, Stroke stroke);
// Adds a box with round corners to the current path.
void pen_plate(const Canvas *canvas, Box box, double radius);
