// The liquid that lies in front of a body: its waterline is carried across from what is around it.
#pragma once

#include "draw/shape/body.h"
#include "draw/shape/shaper.h"

// Sets `wet` and `wet_color`. `outline` is the body's, in the world.
void wetting_find(const Shaper *shaper, Outline outline, BodyShape *shape);
