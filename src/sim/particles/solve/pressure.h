// The two solves of a substep: pressure, and the shift that evens out the density of particles.
#pragma once

#include "sim/particles/state.h"

// Makes the faces' velocity free of divergence, and finds the shift.
void pressure_project(Particles *particles);
// Once more with the same matrix, for what `inflow` holds.
void pressure_correct(Particles *particles);
// The error in velocity that a solve may leave.
double pressure_tolerance(const Particles *particles);
