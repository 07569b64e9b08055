#include "geom/ribbon.h"

enum { CAP_PIECES = 8 };

Vec2 ribbon_direction(const RibbonPoint *points, size_t count, size_t index) {
    const Vec2 at = points[index].at;
    const Vec2 in = vec2_unit(vec2_sub(at, points[index > 0 ? index - 1 : 0].at));
    const Vec2 out = vec2_unit(vec2_sub(points[index + 1 < count ? index + 1 : index].at, at));
    const Vec2 along = vec2_unit(vec2_add(in, out));
    return vec2_dot(along, along) > 0 ? along : vec2(0, -1);
}

// One side, and the cap that leads to the other.
static void add_side(const RibbonPoint *points, const Vec2 *sides, size_t count, bool back,
                     Points *out) {
    Vec2 spoke = {0}, at = {0};
    for (size_t step = 0; step < count; step++) {
        const size_t i = back ? count - 1 - step : step;
        at = points[i].at;
        spoke = vec2_scale(sides ? sides[i] : vec2_left(ribbon_direction(points, count, i)),
                           points[i].width * (back ? 0.5 : -0.5));
        ARRAY_PUSH(out, vec2_add(at, spoke));
    }
    for (int32_t i = 1; i < CAP_PIECES; i++) {
        ARRAY_PUSH(out, pose_to_world(pose_make(at, 180.0 * i / CAP_PIECES), spoke));
    }
}

void ribbon_outline_across(const RibbonPoint *points, const Vec2 *sides, size_t count,
                           Points *out) {
    if (count > 0) {
        add_side(points, sides, count, false, out);
        add_side(points, sides, count, true, out);
    }
}

void ribbon_outline(const RibbonPoint *points, size_t count, Points *out) {
    ribbon_outline_across(points, NULL, count, out);
}
