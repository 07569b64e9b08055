// A vessel's glass in each style: the part behind the liquid, and the part in front.
#pragma once

#include "draw/vessel/subject.h"

// Whether there is anything to draw on that side.
bool glass_has_side(const Canvas *canvas, const Vessel *vessel, bool front);
void glass_draw_back(const Canvas *canvas, uint32_t vessel);
void glass_draw_front(const Canvas *canvas, uint32_t vessel);
// The one colour of the `flat` style's glass.
Color glass_flat_color(const Canvas *canvas, const Subject *subject);
