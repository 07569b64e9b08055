// How the glasses of a tower stand on one another.
#pragma once

#include "scene/glassware.h"

// From one glass to the next in its row (x), and from one row up to the next (y). No two glasses
// overlap, and each lip hangs over the inside of a glass below.
Vec2 tower_pitch(const Glassware *glass);
