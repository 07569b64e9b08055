// The glow or the mist in the air around an effect.
#pragma once

#include "draw/raster/canvas.h"
#include "draw/shape/effect/strokes.h"

// User space is the shape's own.
void halo_paint(const Canvas *canvas, const EffectShape *shape);
