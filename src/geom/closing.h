// Fills the holes and the narrow gaps of an area. Areas are as overlay_fill gives them.
#pragma once

#include "geom/overlay.h"

void closing_fill_holes(Overlay *overlay, Loops *area);
// Fills what is narrower than `gap`. Corners stay sharp, unless it is done with a `round` pen. An
// area that has no such gap, or too many edges to look for one, keeps its very points.
void closing_fill_gaps(Loops *area, double gap, bool round);
