// Turns a scene's walls, vessels and bodies into colliders.
#pragma once

#include "scene/scene.h"
#include "sim/particles/colliders.h"

// Bodies come first, so body i is collider i. Its origin is its anchor.
void scenery_build(Colliders *colliders, const Scene *scene, Units units);

// In the body's own frame: the point that it turns about.
static inline Vec2 body_anchor(const Body *body) {
    return body->hinged ? body->hinge : outline_centroid(body->outline);
}

static inline Pose units_pose(Units units, Pose pose) {
    pose.origin = units_to_cells(units, pose.origin);
    return pose;
}

static inline Box box_to_cells(Units units, Box box) {
    return (Box){units_to_cells(units, box.low), units_to_cells(units, box.high)};
}

// By the winding of its loops; the point is in the region's own frame.
bool region_contains(Region region, Vec2 point);
Box region_bounds_posed(Region region, Pose pose);
