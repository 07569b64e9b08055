// A piece of a pot's lid: its flange, its dome or its knob.
#pragma once

#include "draw/style/shape_paints.h"

// In any style but one of pixels.
void lid_draw(const Canvas *canvas, const CorkShape *piece);
