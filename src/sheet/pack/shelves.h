// Packs boxes in rows, ending each row with the few that fill it best. An animation's frames are
// often of nearly one height, and then this beats MaxRects.
#pragma once

#include "sink/patch.h"

// `boxes` come tallest first, and none is wider than `width`. Sets their x and y, and returns the
// work done, as maxrects.h counts it.
uint64_t shelves_place(Patch *boxes, size_t count, int32_t width);
