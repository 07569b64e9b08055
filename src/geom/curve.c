#include "geom/curve.h"

void curve_arc(Points *out, Vec2 center, Vec2 radii, double from, double to, uint32_t pieces) {
    for (uint32_t i = 0; i <= pieces; i++) {
        Vec2 unit;
        maths_sincos_degrees(maths_lerp(from, to, (double)i / pieces), &unit.y, &unit.x);
        ARRAY_PUSH(out, vec2(center.x + radii.x * unit.x, center.y + radii.y * unit.y));
    }
}

void curve_cubic(Points *out, Vec2 control1, Vec2 control2, Vec2 end, uint32_t pieces) {
    const Vec2 start = out->items[out->count - 1];
    for (uint32_t i = 1; i < pieces; i++) {
        const double t = (double)i / pieces;
        const Vec2 middle = vec2_lerp(control1, control2, t);
        const Vec2 early = vec2_lerp(vec2_lerp(start, control1, t), middle, t);
        const Vec2 late = vec2_lerp(middle, vec2_lerp(control2, end, t), t);
        ARRAY_PUSH(out, vec2_lerp(early, late, t));
    }
    ARRAY_PUSH(out, end);
}

void curve_swing(Points *out, Vec2 center, Vec2 spoke, double turn) {
    const uint32_t pieces = (uint32_t)ceil(fabs(turn) / CURVE_STEP);
    for (uint32_t i = 0; i <= pieces; i++) {
        ARRAY_PUSH(out, pose_to_world(pose_make(center, turn * i / pieces), spoke));
    }
}
