// The edge of the liquid that is thick enough to show in the density: smooth where it is free, and
// on the faces of solids elsewhere.
#pragma once

#include "draw/shape/particles/cloud.h"
#include "geom/contour.h"

// Both have the liquid on their left.
typedef struct Rim {
    Loops loops;
    Loops shores; // the free stretches, as open lines; a whole loop ends on its first point
} Rim;

// The caller frees its loops.
Rim rim_trace(const Cloud *cloud);

// The unit vector out of the liquid at point `i` of a shore.
Vec2 rim_outward(Outline shore, size_t i);
