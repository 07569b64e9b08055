// Where a stream turns into particles: on a wall, a body or particle liquid.
#pragma once

#include "draw/shape/shaper.h"

// The node at which it does, or NULL if it ends in another way.
const StreamNode *landing_of(const Scene *scene, const Frame *frame, const FrameStream *stream);
// The furthest that landing_dip() can be.
double landing_reach(const Scene *scene, const StreamNode *end);
// How far the stream must be carried on to be buried in the liquid, in whose crater it may end.
double landing_dip(const Shaper *shaper, const StreamNode *end);
// Cuts off what is drawn of its end, `dip` further on, beyond the solids there.
StreamTrim landing_trim(const Shaper *shaper, const StreamNode *end, double dip);
