// Areas that are as deep as a slab, seen from above.
#pragma once

#include "draw/shape/shaper.h"

// A copy whose shapes lie on the front of a slab.
Shaper extrusion_front(const Shaper *shaper, double depth);
// How far above its front a slab's back shows, measured on that front.
double extrusion_rise(const Shaper *shaper, double depth);
// Appends the faces of a line that look up, as in a SolidShape's `top`. The area is on its left.
void extrusion_faces(Outline loop, bool closed, double rise, Loops *out);
// Those of a whole area, interned; none from the side.
Area extrusion_top(const Shaper *shaper, Area area, double depth);
