// What gravity and level liquid do to a body: lift, drag, the liquid that moves with it, and the
// liquid that runs into its hollows.
#pragma once

#include "sim/bodies/rigid.h"

// Returns the force on it in the substep in hand. What would be unstable as a force, it adds to the
// body's `inertia` instead.
Triple buoyancy_load(Bodies *bodies, size_t body);
// Lets liquid over the edges of its hollows for `dt`, and out of those that have tipped.
void buoyancy_flood(Bodies *bodies, size_t body, double dt);
