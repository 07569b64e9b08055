// The layers of a vessel, part of the way from one frame to another.
#pragma once

#include "frame/frame.h"
#include "scene/glassware.h"

// Gives layers to the last vessel of `out`, which has its pose already. Amounts are blended and
// levels found anew, so the liquid fits that pose; waves are blended as heights above the level.
void loop_layers_blend(const Glassware *shape, const Frame *a, const Frame *b, double share,
                       Frame *out);
