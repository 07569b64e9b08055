// One substep: particles to the grid, forces and pressure, and back to the particles, which move.
#pragma once

#include "sim/particles/state.h"

// Sets the forces in `now`. Returns how many substeps a second they and the speeds need.
double substep_rate(Particles *particles, double time);
void substep_run(Particles *particles, const VesselStep *vessels, double time, double share,
                 double dt);
