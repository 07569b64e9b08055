// Where an object is at any time.
#pragma once

#include <stdbool.h>

#include "geom/outline.h"
#include "geom/pose.h"
#include "keys/track.h"

typedef struct Placement {
    Track at;    // where its origin would be at angle 0
    Track angle; // degrees about `pivot`
    double spin; // degrees a second, added to `angle`
    Vec2 pivot;  // in its own frame
} Placement;

static inline Pose placement_pose(const Placement *placement, double time) {
    const Vec2 pivot = vec2_add(track_point(&placement->at, time), placement->pivot);
    const double angle = track_number(&placement->angle, time) + placement->spin * time;
    return pose_pinned(placement->pivot, pivot, angle);
}

static inline bool placement_is_still(const Placement *placement) {
    return placement->at.count <= 1 && placement->angle.count <= 1 && placement->spin == 0;
}

// The box around `outline` in all the poses that `placement` plans for it.
Box placement_swept(const Placement *placement, Outline outline);
