// The parts of a vessel that are not its wall. User space is the vessel's own frame.
#pragma once

#include "draw/vessel/subject.h"

// How a style paints a solid.
typedef struct Finish {
    Color fill, edge;
    double line; // the edge's width; 0 for none
    bool glossy;
} Finish;

// Where no one knows what the picture will lie on, strokes the current path dark, under a light
// edge of width `line`. The path stays.
void fittings_underline(const Canvas *canvas, double line);
// Fills and edges the current path, in place of what was under it, and clears the path.
void fittings_paint(const Canvas *canvas, Finish finish);

// Goes behind what is on the cel.
void fittings_draw_handle(const Canvas *canvas, const Subject *subject, Finish finish);
void fittings_draw_stem_light(const Canvas *canvas, const Subject *subject);
void fittings_draw_marks(const Canvas *canvas, const Subject *subject, Color color);
// The collar and the bail.
void fittings_draw_rim(const Canvas *canvas, const Subject *subject, Finish finish);

// From 0 (gone) to 1 (pushed home).
double fittings_cork_presence(const Canvas *canvas, const Vessel *vessel);
// In the world, as a DrawFunction.
void fittings_draw_cork(const Canvas *canvas, uint32_t vessel);
