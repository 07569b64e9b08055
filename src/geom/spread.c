#include "geom/spread.h"

// Pieces stay joined by bridges of no width, which add nothing to the sums.
static Points part_below(Outline polygon, Vec2 up, double level) {
    Points part = {0};
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec2 a = polygon.points[i], b = outline_next(polygon, i);
        const double from = vec2_dot(a, up), to = vec2_dot(b, up);
        if (from <= level) {
            ARRAY_PUSH(&part, a);
        }
        if ((from <= level) != (to <= level)) {
            ARRAY_PUSH(&part, vec2_lerp(a, b, (level - from) / (to - from)));
        }
    }
    return part;
}

AreaSpread spread_between(Outline polygon, Pose pose, Vec2 up, Interval heights) {
    SCOPED Points posed = {0};
    for (size_t i = 0; i < polygon.count; i++) {
        ARRAY_PUSH(&posed, pose_to_world(pose, polygon.points[i]));
    }
    SCOPED Points lower = part_below(outline_of(&posed), up, heights.high);
    SCOPED Points part = part_below(outline_of(&lower), vec2_scale(up, -1), -heights.low);
    const Vec2 origin = part.count > 0 ? part.items[0] : pose.origin;
    AreaSpread sum = {0};
    double twice_area = 0;
    for (size_t i = 1; i + 1 < part.count; i++) {
        const Vec2 a = vec2_sub(part.items[i], origin), b = vec2_sub(part.items[i + 1], origin);
        const double weight = vec2_cross(a, b);
        twice_area += weight;
        sum.center = vec2_along(sum.center, vec2_add(a, b), weight / 3);
        sum.xx += weight * (a.x * a.x + a.x * b.x + b.x * b.x) / 6;
        sum.xy += weight * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 12;
        sum.yy += weight * (a.y * a.y + a.y * b.y + b.y * b.y) / 6;
    }
    if (!(fabs(twice_area) > 1e-12)) {
        return (AreaSpread){.center = origin};
    }
    const Vec2 mean = vec2_scale(sum.center, 1 / twice_area);
    return (AreaSpread){vec2_add(origin, mean), maths_max(sum.xx / twice_area - mean.x * mean.x, 0),
                        sum.xy / twice_area - mean.x * mean.y,
                        maths_max(sum.yy / twice_area - mean.y * mean.y, 0)};
}
