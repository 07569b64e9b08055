// The light that glowing particle liquid throws on the air around it.
#pragma once

#include "draw/shape/particles/cloud.h"

// How far it reaches, in cm.
double halo_reach(const Shaper *shaper);
// `shaper` measures in cm, and adopts the picture. It has none if nothing glows.
FluidHalo halo_find(const Cloud *cloud, const Shaper *shaper);
