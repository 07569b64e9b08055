// The area that a pen covers along a line.
#pragma once

#include "geom/contour.h"

typedef enum StrokeCap { CAP_BUTT, CAP_ROUND, CAP_SQUARE } StrokeCap;

typedef struct Stroke {
    double width;
    StrokeCap cap;
    bool round_joins; // else mitres, which are cut off beyond four widths
} Stroke;

// Appends loops that may cross themselves: the area is what they wind around. No two neighbouring
// points of `line` may be equal.
void stroke_outline(Outline line, bool closed, Stroke stroke, Loops *out);
