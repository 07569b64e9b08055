// Keyframed fills, which add to a vessel's layers and take from them.
#pragma once

#include "sim/levels/tank.h"

// Follows the keyframes to the step's end, and adds what that takes to the two accounts. An ease
// that overshoots stops where the vessel is full or the layer empty, so that it still ends on its
// key.
void fills_follow(Tank *tank, const TimeStep *moment, Volume *supplied, Volume *lost);
