// The free space of a page as all its maximal empty rectangles, which overlap (MaxRects).
#pragma once

#include "base/memory.h"
#include "sink/patch.h"

// All zeros is ready for maxrects_reset().
typedef struct MaxRects {
    ARRAY(Patch) free, cut;
    uint64_t work; // rectangles looked at so far: a clock that is the same on every machine
} MaxRects;

void maxrects_reset(MaxRects *space, int32_t width, int32_t height);
// Moves `box` to the highest place that has room, and the leftmost of those. Space that is narrower
// or lower than `least` is forgotten.
bool maxrects_place(MaxRects *space, Patch *box, Patch least);
void maxrects_free(MaxRects *space);
