// Turns a scene's walls, vessels and bodies into colliders, and moves those that it scripts.
#pragma once

#include "sim/bodies/rigid.h"

// A vessel during one step.
typedef struct VesselStep {
    Pose from, to;
    bool shut;    // closed or corked
    bool carried; // by a pour
    double level; // of its layers, along the world's up
} VesselStep;

// Bodies come first, so body i is collider i. Its origin is its anchor.
void scenery_build(Bodies *bodies);
// Between steps nothing is in mid-move, and what did not matter until now catches up.
void scenery_rest(Bodies *bodies, const VesselStep *vessels, double time);
// Aims walls and vessels at where they are after `dt`, at `time` and at the `share` of the step.
void scenery_aim(Bodies *bodies, const VesselStep *vessels, double time, double share, double dt);
