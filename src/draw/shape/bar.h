// Which vessels are drawn as bars.
#pragma once

#include "draw/shape/shapes.h"

// It is closed and long, and so is lit along its top, not down one end.
static inline bool profile_is_bar(const GlassProfile *profile) {
    const Vec2 size = box_size(profile->shape->bounds);
    return profile->shape->closed && profile->shape->pieces.count == 0 && size.x > 2.5 * size.y;
}
