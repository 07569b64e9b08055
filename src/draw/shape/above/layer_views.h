// A vessel's layers from above.
#pragma once

#include "draw/shape/shaper.h"

// For layers that have none yet.
LayersAbove layer_views(const Shaper *shaper, GlassAbove glass, const LayersShape *layers);
