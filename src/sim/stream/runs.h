// A jet's parcels as a frame shows them.
#pragma once

#include "sim/stream/jet.h"

// Appends its unbroken runs, at the share `blend` of the step; `pose` is the source's then. The
// frame's vessels must be there already.
void runs_snapshot(const Jet *jet, const Airspace *air, Pose pose, double blend, Frame *frame);
