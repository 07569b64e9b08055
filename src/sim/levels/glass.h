// What the simulation measures once of each vessel's shape.
#pragma once

#include "scene/spill.h"

typedef struct Glass {
    const Glassware *shape;
    Outline middle; // the line half-way through the glass, from rim to rim
    Box bounds;     // of the outer face
    double size;    // the side of a square as large as the inside's bounding box
    Volume whole;   // the inside's volume, up to the line between the lips
    Vec2 mouth;     // the middle of that line
    double mouth_width, mouth_area;
    bool bulges;  // it is wider than its rim, so overflow runs down its outside
    double girth; // as far as this height, where it is widest
} Glass;

const Glass *glass_measure(Arena *arena, const Glassware *shape);
// Of an opening this wide.
double glass_opening_area(const Glass *glass, double width);
