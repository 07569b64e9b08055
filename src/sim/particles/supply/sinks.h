// Where particles end: out of bounds, down a drain, of old age, or in a vessel's layers.
#pragma once

#include "sim/particles/state.h"

void sinks_collect(Particles *particles, double time, const VesselStep *vessels, Transfers *out);
