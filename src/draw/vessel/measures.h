// The `diagram` style's marks: each layer's amount, the level, and the angle.
#pragma once

#include "draw/canvas.h"

// How far, in fine lines, the marks may reach beyond the vessel.
#define MEASURES_REACH 170

void measures_draw(const Canvas *canvas, uint32_t vessel);
