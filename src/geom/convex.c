#include "geom/convex.h"

static Vec2 furthest(Outline outline, Vec2 direction) {
    size_t best = 0;
    double most = -HUGE_VAL;
    for (size_t i = 0; i < outline.count; i++) {
        const double along = vec2_dot(outline.points[i], direction);
        best = along > most ? i : best;
        most = maths_max(along, most);
    }
    return outline.points[best];
}

// Gilbert, Johnson and Keerthi: an edge p-q between differences of their points is moved towards
// the origin until no difference lies nearer.
double convex_gap(Outline a, Outline b, double enough) {
    const Vec2 origin = {0, 0};
    Vec2 p = vec2_sub(a.points[0], b.points[0]), q = p, nearest = p;
    double least = 0;
    for (int32_t round = 0; round < 32; round++) {
        const double most = vec2_length(nearest);
        if (most == 0) {
            return 0;
        }
        const Vec2 next = vec2_sub(furthest(a, vec2_scale(nearest, -1)), furthest(b, nearest));
        least = maths_max(least, vec2_dot(next, nearest) / most);
        if (least >= enough || least >= most * (1 - 1e-6)) {
            break;
        }
        const double side = vec2_cross(p, q);
        if (side * vec2_cross(q, next) > 0 && side * vec2_cross(next, p) > 0) {
            return 0;
        }
        const Vec2 by_p = segment_nearest(p, next, origin), by_q = segment_nearest(q, next, origin);
        const bool keeps_p = vec2_dot(by_p, by_p) < vec2_dot(by_q, by_q);
        nearest = keeps_p ? by_p : by_q;
        *(keeps_p ? &q : &p) = next;
    }
    return least;
}
