#include "draw/style/vessel/spout.h"

#include "geom/derive.h"

enum { HALF_STEPS = 24 };

// In radii of the spout: the least that its mouth shows across, and the width of its lip.
static const double LEAST_OPEN = 0.56, LIP_WIDTH = 0.24;

WareLip spout_lip(const GlassShape *glass, size_t mouth) {
    const GlassView *view = glass->above.view;
    // The last is the mouth at its top.
    WareLip lip = {.width = view->rim_width,
                   .spout = glass->profile->shape->blown && mouth + 1 < view->rims.count};
    if (!lip.spout) {
        points_append(&lip.line, area_loop(view->rims, mouth));
        return lip;
    }
    const Outline near = area_loop(view->near_rims, mouth);
    const Vec2 center = vec2_lerp(near.points[0], near.points[near.count - 1], 0.5);
    const Vec2 half = vec2_sub(near.points[0], center), level = {half.x, half.y / view->squash};
    const Vec2 normal = vec2_left(vec2_unit(level));
    const Vec2 out = vec2_unit(vec2(normal.x, normal.y * view->squash));
    const double radius = vec2_length(level) + view->rim_width / 2;
    const double open = fabs(normal.y) * sqrt(1 - view->squash * view->squash);
    lip.width = maths_min(view->rim_width, LIP_WIDTH * radius);
    const Vec2 radii = {radius - lip.width / 2,
                        radius * maths_max(open, LEAST_OPEN) - lip.width / 2};
    for (int32_t half_turns = 1; half_turns <= 2; half_turns++) {
        for (int32_t i = 0; i <= HALF_STEPS; i++) {
            const Pose turn = pose_make(center, 180.0 * (half_turns + (double)i / HALF_STEPS));
            ARRAY_PUSH(&lip.line,
                       vec2_along(vec2_along(center, vec2_left(out), -radii.x * turn.cosine), out,
                                  -radii.y * turn.sine));
        }
    }
    return lip;
}

void spout_lip_free(WareLip *lip) {
    ARRAY_FREE(&lip->line);
}

// Draws the points between two corners of the hull out to its edge, if they make a shallow dip in
// the underside.
static void fill_dip(Points *loop, size_t from, size_t to, Vec2 down) {
    const Vec2 a = loop->items[from], b = loop->items[to];
    const Vec2 inwards = vec2_left(vec2_unit(vec2_sub(b, a)));
    double depth = 0;
    for (size_t i = from; i != to; i = (i + 1) % loop->count) {
        depth = maths_max(depth, fabs(vec2_dot(vec2_sub(loop->items[i], a), inwards)));
    }
    const double share = maths_smoothstep(0.16, 0.1, depth / maths_max(vec2_distance(a, b), 1e-9)) *
                         maths_smoothstep(0.5, 0.7, -vec2_dot(inwards, down));
    for (size_t i = from; i != to; i = (i + 1) % loop->count) {
        loop->items[i] = vec2_lerp(loop->items[i], segment_nearest(a, b, loop->items[i]), share);
    }
}

Loops spout_faired_bowl(const GlassShape *glass) {
    const GlassView *view = glass->above.view;
    Loops loops = {0};
    for (size_t i = 0; i < view->bowl.count; i++) {
        SCOPED Points loop = {0}, hull = {0};
        points_append(&loop, area_loop(view->bowl, i));
        if (glass->profile->shape->blown && outline_area(outline_of(&loop)) > 0) {
            derive_convex_hull(outline_of(&loop), &hull);
        }
        for (size_t k = 0; k < hull.count; k++) {
            const Outline plain = area_loop(view->bowl, i);
            fill_dip(&loop, outline_nearest_corner(plain, hull.items[k]),
                     outline_nearest_corner(plain, outline_next(outline_of(&hull), k)),
                     pose_turn(view->turn, vec2(0, -1)));
        }
        loops_add(&loops, outline_of(&loop));
    }
    return loops;
}
