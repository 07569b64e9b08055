// A tap's nozzle.
#pragma once

#include "scene/objects.h"

// Its origin is the opening, and its y runs against the flow.
Pose tap_pose(const Tap *tap, double time);
