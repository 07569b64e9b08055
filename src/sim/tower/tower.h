// A tower is ordinary vessels and streams. All that is its own is where each overflow belongs.
#pragma once

#include "scene/spill.h"
#include "sim/levels/tank.h"

// The share of a vessel's overflow that goes left while its lips are level.
double tower_split(const Scene *scene, const Vessel *vessel);
// Whether it stands in a tower. If gravity or the glass is askew, streams must find their own way.
bool tower_holds(const Tank *tank, const TimeStep *moment);
// The glass under a lip of one that a tower holds, or SCENE_NONE in the bottom row.
uint32_t tower_glass_below(const Scene *scene, const Vessel *vessel, Lip lip);
