// A vessel's layers as a frame shows them.
#pragma once

#include "frame/frame.h"
#include "sim/levels/tank.h"

// Takes counts part of the way through a step. Each one's rounding is carried to the next, so
// changes that sum to zero still do, and the ledger is exact between steps too.
typedef struct Blend {
    double share;
    Volume changed, given;
} Blend;

Volume blend_volume(Blend *blend, Volume before, Volume after);

// Appends the vessel, its layers and their tops; the frame's `time` and `up` must be set.
void surface_snapshot(const Tank *tank, const Scene *scene, Pose pose, Blend *blend, Frame *frame);
// How far a point is under a vessel's top surface in the frame, waves included, along the vessel's
// `up`. -HUGE_VAL where it has none.
double surface_depth_at(const Frame *frame, uint32_t vessel, Vec2 point);
