#include "geom/stroke.h"

#include "geom/curve.h"

static const double GENTLE_TURN = 10; // degrees

// The right-hand side of the corner at `at`, between the edges `in` and `out`.
static void add_join(Points *points, Vec2 at, Vec2 in, Vec2 out, Stroke stroke) {
    const double radius = stroke.width / 2, lengths[] = {vec2_length(in), vec2_length(out)};
    const double room = maths_min(lengths[0], lengths[1]);
    in = vec2_unit(in);
    out = vec2_unit(out);
    const Vec2 before = vec2_scale(vec2_left(in), -radius);
    const Vec2 after = vec2_scale(vec2_left(out), -radius);
    const double sine = vec2_cross(in, out), cosine = vec2_dot(in, out);
    const double turn = maths_degrees(maths_atan2(fabs(sine), cosine));
    const bool outer = sine >= 0;
    const double needed = outer ? 0 : 2 * radius * -sine / maths_max(1 + cosine, 1e-9);
    const Vec2 mitre = vec2_scale(vec2_add(before, after), 1 / maths_max(1 + cosine, 1e-9));
    if (outer && stroke.round_joins && turn > CURVE_STEP) {
        curve_swing(points, at, before, turn);
    } else if (outer ? 1 + cosine > 0.125 : needed < room) {
        ARRAY_PUSH(points, vec2_add(at, mitre));
    } else if (!outer && turn < GENTLE_TURN) {
        // A curve that is tighter than the pen. Stopping at its centre spares a fan of crossings.
        if (lengths[0] > needed) {
            ARRAY_PUSH(points, vec2_add(at, before));
        }
        ARRAY_PUSH(points, vec2_along(at, mitre, room / needed));
        if (lengths[1] > needed) {
            ARRAY_PUSH(points, vec2_add(at, after));
        }
    } else {
        ARRAY_PUSH(points, vec2_add(at, before));
        if (!outer) {
            ARRAY_PUSH(points, at);
        }
        ARRAY_PUSH(points, vec2_add(at, after));
    }
}

static void add_cap(Points *points, Vec2 end, Vec2 in, Stroke stroke) {
    const Vec2 ahead = vec2_scale(vec2_unit(in), stroke.width / 2), left = vec2_left(ahead);
    if (stroke.cap == CAP_ROUND) {
        curve_swing(points, end, vec2_scale(left, -1), 180);
        return;
    }
    end = stroke.cap == CAP_SQUARE ? vec2_add(end, ahead) : end;
    ARRAY_PUSH(points, vec2_sub(end, left));
    ARRAY_PUSH(points, vec2_add(end, left));
}

static void add_side(Points *points, Outline line, bool closed, Stroke stroke) {
    for (size_t i = closed ? 0 : 1; i < line.count; i++) {
        const Vec2 at = line.points[i];
        const Vec2 in = vec2_sub(at, line.points[i > 0 ? i - 1 : line.count - 1]);
        if (closed || i + 1 < line.count) {
            add_join(points, at, in, vec2_sub(outline_next(line, i), at), stroke);
        } else {
            add_cap(points, at, in, stroke);
        }
    }
}

void stroke_outline(Outline line, bool closed, Stroke stroke, Loops *out) {
    Points back = {0};
    points_append(&back, line);
    points_reverse(&back);
    add_side(&out->points, line, closed, stroke);
    if (closed) {
        ARRAY_PUSH(&out->ends, out->points.count);
    }
    add_side(&out->points, outline_of(&back), closed, stroke);
    ARRAY_PUSH(&out->ends, out->points.count);
    ARRAY_FREE(&back);
}
