// A tower is ordinary vessels and streams. All that is its own is where each overflow belongs.
#pragma once

#include "scene/spill.h"
#include "sim/tilt/tank.h"

// The share of a vessel's overflow that goes left while its lips are level.
double tower_split(const Scene *scene, const Vessel *vessel);
// The glass under this lip, or SCENE_NONE: in the bottom row, outside a tower, or when gravity or
// the glass is askew and the stream must find its own way.
uint32_t tower_glass_below(const Scene *scene, const Tank *tank, const Moment *moment, Lip lip);
