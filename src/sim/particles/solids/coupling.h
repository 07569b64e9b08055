// Ties each body to the wet cells around it, so that the pressure solve moves both at once.
#pragma once

#include "sim/particles/state.h"

// Finds the ports, and asks the grid for the cells in the gaps beside bodies.
void coupling_survey(Particles *particles);
// Finds the couplings, and gives each body the impulse that was planned for it.
void coupling_tie(Particles *particles);
// Adds to a body's scaled velocity, and what that displaces to `inflow`.
void coupling_push(Particles *particles, uint32_t body, Triple scaled);
void coupling_feel_pressure(Particles *particles);
// Once the bodies' velocities are final, and after the particles have moved.
void coupling_refresh_cuts(Particles *particles);
void coupling_take_knocks(Particles *particles);
