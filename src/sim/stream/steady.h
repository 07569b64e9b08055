// With ideal physics parcels are only a picture, and once a flow has settled each step shows the
// same one. Such a jet is steady: its parcels stand still, which makes a tower of thousands cheap.
#pragma once

#include "sim/stream/jet.h"

// At the end of a step in which the jet ran, in a world where nothing moves.
void steady_watch(Jet *jet, const Airspace *air);
// Whether a steady jet can give this and stay so.
bool steady_matches(const Jet *jet, const Nozzle *nozzle, Portion portion);
// Makes it an ordinary jet as of the start of this step.
void steady_end(Jet *jet, double timestep);
