// A tap's nozzle.
#pragma once

#include "draw/list.h"

Lister tap_list;

// Its origin is the opening, and its y runs against the flow.
Pose tap_pose(const Tap *tap, double time);
