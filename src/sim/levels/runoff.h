// How deep the liquid of a `pour` runs on its way to the lip.
#pragma once

#include "sim/levels/decant.h"

// In cm, at any time of the tank's current step. It follows the flow that is prescribed, which is
// smooth, and not the stream, which ends in separate drops.
double runoff_depth(const Tank *tank, const Pour *pour, PourTilt tilt, const Decanting *decanting,
                    const TimeStep *moment, double time);
