// The area that a pen covers along a line.
#pragma once

#include "geom/contour.h"

typedef enum StrokeCap { CAP_BUTT, CAP_ROUND, CAP_SQUARE } StrokeCap;

typedef struct Stroke {
    double width;
    StrokeCap cap;
    bool round_joins;   // else mitres
    double mitre_limit; // in widths; a longer mitre is bevelled
} Stroke;

// Appends loops that may cross themselves: the area is what they wind around. No two neighbouring
// points of `line` may be equal. A line of one point is its two caps.
void stroke_outline(Outline line, bool closed, Stroke stroke, Loops *out);

typedef struct Dashes {
    const double *lengths; // drawn and left out by turns; their sum is above 0
    size_t count;          // even
    double offset;         // how far into them the line starts
} Dashes;

// The same for a dashed line. It stops once `out` has more than `most_points`.
void stroke_dashed(Outline line, bool closed, Stroke stroke, Dashes dashes, size_t most_points,
                   Loops *out);
