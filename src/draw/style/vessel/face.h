// The top of level liquid, from above.
#pragma once

#include "draw/style/shape_paints.h"

void face_draw(const Canvas *canvas, const LayersShape *shape);
