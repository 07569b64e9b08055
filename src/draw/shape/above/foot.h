// From above, where a stream lands.
#pragma once

#include "draw/shape/jet.h"

// Gives a line in the picture's plane a foot, which flares on a liquid, and which the trim that is
// returned rounds off.
StreamTrim foot_fit(const Shaper *shaper, JetLine *line, bool on_liquid);
