// Bubbles, foam and droplets. They are worked out from the time and the recent impacts alone, so
// any frame can be drawn by itself. User space is the bath's level frame.
#pragma once

#include "draw/vessel/bath.h"

// Those in the liquid.
void bubbles_draw(const Canvas *canvas, const Bath *bath);
// Those on it and above it.
void bubbles_draw_spray(const Canvas *canvas, const Bath *bath);
