// Liquid that touches no air has no level for its pressure, and no room to grow or shrink into.
#pragma once

#include "base/vec2.h"
#include "sim/particles/grid/flood.h"
#include "sim/particles/kernels/kernels.h"

// Scratch.
typedef struct Sealed {
    Flood flood; // from the air
    ARRAY(uint32_t) pocket;
} Sealed;

// Fills in a part of the flood, which must have begun.
void sealed_survey(const Sealed *sealed, const Kernels *kernels, const Mac *mac, StripRange range);
// Makes both systems solvable: in each such pocket the sources are made to add up to nothing, and
// the highest cell is tied to zero.
void sealed_mend(Sealed *sealed, const Mac *mac, Vec2 gravity);
void sealed_free(Sealed *sealed);
