// How a head of foam stands on a glass. Lengths are in cm.
#pragma once

#include "scene/glassware.h"

// The depth of a full head that has settled, as a share of the surface's width; and how high foam
// stands over a rim before it runs down, as a share of the mouth's radius.
#define FOAM_SETTLED 0.46
#define FOAM_TALLEST_DOME 0.42

static inline double foam_area(const Glassware *glass, double width) {
    return width * (glass->cavity.form == FORM_ROUND ? MATHS_TAU / 8 * width : glass->cavity.depth);
}

// How high it would stand over the rim, on so many ml of liquid and fresh foam.
static inline double foam_over_rim(const Glassware *glass, double head, double ml) {
    const double mouth = shape_mouth_width(glass);
    return (ml - volume_ml(glass->capacity)) / maths_max(foam_area(glass, mouth), 1e-9) +
           FOAM_SETTLED * head * maths_min(mouth, 1.5 * box_size(glass->bounds).y);
}

// By how much that is more than a dome can be.
static inline double foam_spilt(const Glassware *glass, double over_rim) {
    return over_rim - FOAM_TALLEST_DOME * (shape_mouth_width(glass) / 2 + glass->thickness);
}
