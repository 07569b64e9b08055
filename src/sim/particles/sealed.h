// Liquid that touches no air has no level for its pressure, and no room to grow or shrink into.
#pragma once

#include "base/memory.h"
#include "base/vec2.h"
#include "sim/particles/kernels/kernels.h"

// Scratch.
typedef struct Sealed {
    ARRAY(uint8_t) vented, sideways, downwards; // for each strip, a bit for each cell
    ARRAY(uint32_t) pocket;
} Sealed;

// Makes both systems solvable: in each such pocket the sources are made to add up to nothing, and
// the highest cell is tied to zero.
void sealed_mend(Sealed *sealed, const Mac *mac, Vec2 gravity);
void sealed_free(Sealed *sealed);
