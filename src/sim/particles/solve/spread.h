// Spreads the particles' properties over the grid, with the weights that spread their velocity.
// A property that all liquids share is not spread.
#pragma once

#include "sim/particles/state.h"

// Sets the arrays of `now.forcing`, and each cell's viscosity and tension.
void spread_properties(Particles *particles);
