// Derives each vessel's GlassProfile when it is first drawn.
#pragma once

#include "draw/shape/shaper.h"

// All zeros is empty.
typedef struct GlassProfiles {
    Arena arena;
    const GlassProfile **of_vessels;
} GlassProfiles;

const GlassProfile *profile_of(const Shaper *shaper, uint32_t vessel);
