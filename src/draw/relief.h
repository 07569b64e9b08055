// What each style does to make an area look like a solid thing: its edges, outline and shadow.
// Each area is in user space and is filled by the non-zero rule.
#pragma once

#include "draw/canvas.h"

// The plain face. In `debug` and `diagram` it is fainter than `color`.
void relief_face(const Canvas *canvas, const Loops *area, Color color);
// Light and shade `bevel` wide along the edges of what is drawn, then the outline around it.
void relief_finish(const Canvas *canvas, const Loops *area, double bevel);
// A soft shadow, for the `glass` style.
void relief_shadow(const Canvas *canvas, const Loops *area);
// How far outside an area these draw.
double relief_reach(const Canvas *canvas);
