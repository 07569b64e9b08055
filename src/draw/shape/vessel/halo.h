// The glow round each layer of a vessel's liquid.
#pragma once

#include "draw/shape/shaper.h"

void halo_shapes(const Shaper *shaper, uint32_t vessel);
// The layers' colours, weighted by their share of the vessel and by how much they glow if asked.
// Its alpha is the root of the weights' sum.
Color halo_mean_color(const Shaper *shaper, uint32_t vessel, bool glowing);
