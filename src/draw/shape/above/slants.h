// How a vessel's inside slopes at each spot of the picture, which is what shades it from above.
#pragma once

#include "draw/shape/above/mould.h"
#include "draw/shape/shapes.h"

// Over `bounds`, those of its silhouette. Its texels are kept in the arena.
SlantMap slants_find(Arena *arena, const Mould *mould, const GlassProfile *profile, Box bounds,
                     double pixel);
