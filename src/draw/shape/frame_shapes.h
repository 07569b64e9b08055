// Turns a frame into shapes.
#pragma once

#include "draw/shape/shaper.h"

void frame_shapes(const Shaper *shaper);
