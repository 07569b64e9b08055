// A plain way to cut a polygon, against which tests check the solver's areas.
#pragma once

#include "geom/outline.h"

// The part of a polygon where dot(point, up) <= level. Separate pieces stay joined along the cut.
static inline void clip_below(Outline polygon, Vec2 up, double level, Points *out) {
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec2 a = polygon.points[i], b = outline_next(polygon, i);
        const double a_above = vec2_dot(a, up) - level, b_above = vec2_dot(b, up) - level;
        if (a_above <= 0) {
            ARRAY_PUSH(out, a);
        }
        if ((a_above < 0 && b_above > 0) || (a_above > 0 && b_above < 0)) {
            ARRAY_PUSH(out, vec2_lerp(a, b, a_above / (a_above - b_above)));
        }
    }
}
