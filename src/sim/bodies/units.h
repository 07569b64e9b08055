// Solvers measure from an origin near the scene's middle, in a length that sets their tolerances.
#pragma once

#include "geom/outline.h"

typedef struct Units {
    Vec2 origin;
    double size; // cm
} Units;

static inline Vec2 units_point(Units units, Vec2 world) {
    return vec2_scale(vec2_sub(world, units.origin), 1 / units.size);
}

static inline Vec2 units_to_world(Units units, Vec2 point) {
    return vec2_along(units.origin, point, units.size);
}

static inline Pose units_pose(Units units, Pose pose) {
    pose.origin = units_point(units, pose.origin);
    return pose;
}

static inline Box units_box(Units units, Box box) {
    return (Box){units_point(units, box.low), units_point(units, box.high)};
}
