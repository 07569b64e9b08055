// Particles as a wireframe shows them: each as a circle, and some with their velocity.
#pragma once

#include "draw/shape/shaper.h"

// Of those whose objects have the shaper's style. The shaper adopts it.
const DotsShape *dots_find(const Shaper *shaper);
