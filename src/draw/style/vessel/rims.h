// The rims of glass from above. Each is in two halves, so that a stream can pass between them.
// User space is that of the view.
#pragma once

#include "draw/style/vessel/above.h"

// The width of a clear rim with the dark line that sets it off from an unknown ground.
double rims_underlined_width(const Canvas *canvas, const GlassView *view, Finish finish);
// Whole loops if `closed`, and else halves.
void rims_draw(const Canvas *canvas, const GlassShape *glass, Area lines, bool closed);
void rims_draw_half(const Canvas *canvas, const GlassShape *glass, bool near);
// A spot of light on the near rim, towards the lamp.
void rims_light(const Canvas *canvas, const GlassShape *glass);
// Each makes room for them in a wall that is drawn already.
void rims_erase(const Canvas *canvas, const GlassView *view, Finish finish);
void rims_erase_far(const Canvas *canvas, const GlassView *view, Finish finish);
