// A line whose width varies, as a polygon with round ends.
#pragma once

#include "geom/outline.h"

typedef struct RibbonPoint {
    Vec2 at;
    double width;
} RibbonPoint;

// Appends it to `out`. Fill it by the non-zero rule: it overlaps itself at tight bends.
void ribbon_outline(const RibbonPoint *points, size_t count, Points *out);
// The same with a unit vector to the left at each point, which need not be square to the line.
void ribbon_outline_across(const RibbonPoint *points, const Vec2 *sides, size_t count, Points *out);
// A unit vector along the line at one of its points.
Vec2 ribbon_direction(const RibbonPoint *points, size_t count, size_t index);
