// What time does to particles: the air slows them, dye stains them, and at the end of a lifetime
// they thin away.
#pragma once

#include "sim/particles/state.h"

// After the last substep.
void ageing_drag(Particles *particles);
// Particles in a field that has a `dye` take its colour.
void ageing_dye(Particles *particles, double time);
// Seconds until a particle is lost; HUGE_VAL for never.
double ageing_left(const Particles *particles, const Traits *traits, double time);
// From 1 down to 0, as that time runs out.
double ageing_size(const Particles *particles, const Traits *traits, double time);
