// Small discs and rings, written straight into the cel's pixels. Cairo takes many times as long
// over one, and a fizzing glass has dozens.
#pragma once

#include "draw/raster/canvas.h"

// Fills all between two radii; `inner` is 0 for a disc. The operator must be OVER or ATOP, with no
// clip and no group, and the canvas's `pixel` must be in the units of user space.
void disc_fill(const Canvas *canvas, Vec2 center, double inner, double outer, Color color);
