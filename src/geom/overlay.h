// Turns loops that cross, touch and overlap into the clean outline of the area that they fill.
#pragma once

#include "geom/contour.h"

typedef struct Overlay {
    double step;  // points are rounded to multiples of this, so that every test is exact
    int64_t work; // what is left of the steps that it may take
} Overlay;

// For loops that lie within `bounds`.
Overlay overlay_create(Box bounds, int64_t work);
// Appends loops that have the area on their left. A point is in it if the loops wind around it, or
// with `even_odd` if they do so an odd number of times. False if the work ran out.
bool overlay_fill(Overlay *overlay, const Loops *loops, bool even_odd, Loops *out);

typedef enum Combination { COMBINE_ADD, COMBINE_SUBTRACT, COMBINE_INTERSECT } Combination;

// Changes `area` by `other`. Both are as overlay_fill gives them, but for COMBINE_ADD each may be
// several such areas that overlap. Once the work has run out, every later call fails too.
bool overlay_combine(Overlay *overlay, Loops *area, Combination how, const Loops *other);
