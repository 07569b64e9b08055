// How light falls on particle liquid, for smooth shading.
#pragma once

#include "draw/shape/particles/cloud.h"

// The shaper adopts the planes.
FluidLight light_find(const Cloud *cloud, const Shaper *shaper);

// How foamy one particle looks, from 0 to 1.
double light_foam(const Cloud *cloud, size_t index);
