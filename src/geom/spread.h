// Where a polygon's area lies, and how far it is spread about that.
#pragma once

#include "geom/outline.h"

typedef struct AreaSpread {
    Vec2 center;
    double xx, xy, yy; // covariances
} AreaSpread;

// Of the part whose dot(point, up) is within `heights`. With no area it is that of a point.
AreaSpread spread_between(Outline polygon, Pose pose, Vec2 up, Interval heights);

static inline AreaSpread spread_of(Outline polygon, Pose pose) {
    return spread_between(polygon, pose, vec2(0, 1), (Interval){-HUGE_VAL, HUGE_VAL});
}
