// The top of particle liquid, seen from above.
#pragma once

#include "draw/shape/particles/cloud.h"

// In cells, for a shaper that lies on the liquid's front.
Area top_find(const Cloud *cloud, const Shaper *shaper, Area shores);
