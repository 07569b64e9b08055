// The gravity that a vessel's liquid feels: the world's, less the vessel's own acceleration.
#pragma once

#include "sim/levels/tank.h"

// The mean over a step, in the world, of a point of something's own frame. How it moves when the
// scene starts is no jolt.
Vec2 felt_acceleration(const Placement *placement, Vec2 own, const TimeStep *moment);
// Follows the step, and sets the tank's `gravity`. Returns the way that is up for its surface.
Vec2 felt_follow(Tank *tank, const TimeStep *moment);
