// The `debug` style of particles: each as a circle, and some with their velocity.
#pragma once

#include "draw/canvas.h"

void dots_draw(const Canvas *canvas, uint32_t index);
