// White shapes for a game to tint: a vessel's inside, and its layers.
#pragma once

#include "draw/canvas.h"

void masks_draw_inside(const Canvas *canvas, uint32_t vessel);
// The canvas's `layer`, or else all of them as one.
void masks_draw_layer(const Canvas *canvas, uint32_t vessel);
