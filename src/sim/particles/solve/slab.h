// What stands for the third dimension. Liquid is a slab of the scene's depth: it rubs on the slab's
// two faces, and loses energy to eddies across it, which flow in a plane never does.
#pragma once

#include "sim/particles/state.h"

// Sets `now.slab` and `holders`.
void slab_begin(Particles *particles);
// Slows `velocity`.
void slab_drag(const Particles *particles, StripRange range);
