// Which colour particle liquid has where. Liquids that do not mix meet along a sharp line.
#pragma once

#include "draw/shape/particles/cloud.h"

// Sets the shape's dyes. The shaper adopts their memory.
void dyes_find(const Cloud *cloud, const Shaper *shaper, FluidShape *shape);
