// Which cells of the grid can be reached from which, eight at a time.
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "sim/particles/grid/strips.h"

// A bit for each cell of a strip.
typedef struct FloodStrip {
    uint8_t region;    // where the flood may go
    uint8_t reached;   // within the region
    uint8_t joined[2]; // whether the cell is joined to the one at its back
} FloodStrip;

typedef struct Flood {
    ARRAY(FloodStrip) strips;
    ARRAY(uint32_t) waiting;
} Flood;

// Makes room for the strips, which the caller fills, and clears the two about them.
void flood_begin(Flood *flood, const Strips *strips);
// Returns whether all of the region was reached. If not, `waiting` lists the strips that were not.
bool flood_spread(Flood *flood, const Strips *strips);
void flood_free(Flood *flood);
