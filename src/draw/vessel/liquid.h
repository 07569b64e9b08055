// The level layers in a vessel, in each style.
#pragma once

#include "draw/canvas.h"

void liquid_draw(const Canvas *canvas, uint32_t vessel);
// Lines opaque glass where the liquid touches it, so that no background shows between two
// anti-aliased edges.
void liquid_draw_seal(const Canvas *canvas, uint32_t vessel);
// The liquid's colour, as clear glass picks it up.
void liquid_draw_refraction(const Canvas *canvas, uint32_t vessel);
