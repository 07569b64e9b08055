#include "scene/tower_layout.h"

// Between two glasses of a row, as a share of the width of one.
static const double GAP = 0.13;

// The highest (`sign` 1) or lowest (-1) y of a polygon at `x`, times `sign`.
static double reach_at(Outline polygon, double x, double sign) {
    double reach = -HUGE_VAL;
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec2 a = polygon.points[i], b = outline_next(polygon, i);
        if (a.x != b.x && x >= maths_min(a.x, b.x) && x <= maths_max(a.x, b.x)) {
            reach = maths_max(reach, sign * maths_lerp(a.y, b.y, (x - a.x) / (b.x - a.x)));
        }
    }
    return reach;
}

// How high a copy of a convex polygon, `shift` to its right, comes to rest on it. They first touch
// at a corner of one or the other.
static double resting_height(Outline hull, double shift) {
    double height = 0;
    for (size_t i = 0; i < hull.count; i++) {
        const Vec2 corner = hull.points[i];
        height = maths_max(height, reach_at(hull, corner.x + shift, 1) - corner.y);
        height = maths_max(height, corner.y + reach_at(hull, corner.x - shift, -1));
    }
    return height;
}

Vec2 tower_pitch(const Glassware *glass) {
    const Vec2 size = box_size(outline_bounds(glass->hull));
    const double bowl = box_size(outline_bounds(glass->outside)).x;
    // A handle already holds the glasses apart, and more would carry their mouths off the lips.
    const double across = maths_max(bowl * (1 + GAP), size.x + bowl * GAP / 4);
    const double rest = maths_max(resting_height(glass->hull, across / 2),
                                  resting_height(glass->hull, -across / 2));
    return vec2(across, maths_max(rest, size.y / 2));
}
