// The liquid that lies in front of a body: its waterline is carried across from what is around it.
#pragma once

#include "draw/canvas.h"

// Tints the submerged part of what is drawn. `outline` is the body's, in the world.
void wetting_tint(const Canvas *canvas, Outline outline);
