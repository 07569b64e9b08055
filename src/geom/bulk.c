#include "geom/bulk.h"

// A round form is balanced as this many slabs, one behind another, in which each of its slanted
// edges becomes a curve of this many pieces.
enum { SLICES = 8, CURVE_PIECES = 4 };

static Interval bulk_range(const Bulk *bulk, Vec2 direction) {
    Interval range = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < bulk->count; i++) {
        const Interval piece = outline_range(bulk->pieces[i], direction);
        range = (Interval){maths_min(range.low, piece.low), maths_max(range.high, piece.high)};
    }
    return range;
}

double bulk_thickness(const Bulk *bulk) {
    const Interval across = bulk_range(bulk, vec2(1, 0));
    return bulk->form == FORM_SLAB ? bulk->depth : 2 * maths_max(-across.low, across.high);
}

CavityCut bulk_cut(const Bulk *bulk, Vec2 up, double level) {
    if (bulk->radius > 0) {
        const double r = bulk->radius, cap = maths_clamp(level + r, 0, 2 * r);
        return (CavityCut){MATHS_PI * cap * cap * (r - cap / 3), MATHS_PI * cap * (2 * r - cap)};
    }
    const Interval range = bulk_range(bulk, up);
    if (level > range.high) { // all of it, which is quickest to measure upright
        up = vec2(0, 1);
        level = bulk_range(bulk, up).high + 1;
    } else if (level <= range.low) {
        return (CavityCut){0};
    }
    CavityCut sum = {0};
    for (size_t i = 0; i < bulk->count; i++) {
        const CavityCut cut =
            cavity_cut(&(Cavity){bulk->pieces[i], bulk->form, bulk->depth, 0}, up, level);
        sum = (CavityCut){sum.volume + cut.volume, sum.area + cut.area};
    }
    return sum;
}

// Sums over a fan of triangles about a point on the level, so the cut itself adds nothing.
typedef struct FanSums {
    Vec2 up, apex;
    double area, second;
    Vec2 first;
} FanSums;

static void add_edge(FanSums *sums, Vec2 from, Vec2 to, double weight) {
    Vec2 a = vec2_sub(from, sums->apex), b = vec2_sub(to, sums->apex);
    const double a_height = vec2_dot(a, sums->up), b_height = vec2_dot(b, sums->up);
    if (a_height >= 0 && b_height >= 0) {
        return;
    }
    if (a_height > 0 || b_height > 0) {
        const Vec2 crossing = vec2_lerp(a, b, a_height / (a_height - b_height));
        *(a_height > 0 ? &a : &b) = crossing;
    }
    const double triangle = weight * vec2_cross(a, b) / 2;
    sums->area += triangle;
    sums->first = vec2_along(sums->first, vec2_add(a, b), triangle / 3);
    sums->second += triangle * (vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b)) / 6;
}

// Where the circle that a point sweeps meets the plane `z` behind the axis.
static Vec2 in_slice(Vec2 point, double z) {
    return vec2(copysign(sqrt(maths_max(point.x * point.x - z * z, 0)), point.x), point.y);
}

static void add_slice(FanSums *sums, Outline piece, double z, double weight) {
    const size_t pieces = z > 0 && piece.count < 32 ? CURVE_PIECES : 1;
    Vec2 last = in_slice(piece.points[0], z);
    for (size_t i = 0; i < piece.count; i++) {
        for (size_t k = 1; k <= pieces; k++) {
            const Vec2 on =
                vec2_lerp(piece.points[i], outline_next(piece, i), (double)k / (double)pieces);
            const Vec2 next = in_slice(on, z);
            add_edge(sums, last, next, weight);
            last = next;
        }
    }
}

Balance bulk_balance(const Bulk *bulk, Vec2 up, double level) {
    const double r = bulk->radius;
    if (r > 0) {
        const double cap = maths_clamp(level + r, 0, 2 * r), rest = 2 * r - cap;
        return (Balance){vec2_scale(up, -0.75 * rest * rest / (3 * r - cap)), 0.4 * r * r};
    }
    FanSums sums = {up, .apex = vec2_scale(up, maths_min(level, bulk_range(bulk, up).high))};
    const size_t slices = bulk->form == FORM_ROUND ? SLICES : 1;
    const double reach = bulk->form == FORM_ROUND ? bulk_thickness(bulk) / 2 : 0;
    for (size_t slice = 0; slice < slices; slice++) {
        // Even steps of angle make the sum exact for a cylinder.
        double sine = 0, cosine = 1;
        maths_sincos_degrees(90 * ((double)slice + 0.5) / (double)slices, &sine, &cosine);
        for (size_t i = 0; i < bulk->count; i++) {
            add_slice(&sums, bulk->pieces[i], reach * sine, cosine);
        }
    }
    if (!(sums.area > 0)) {
        return (Balance){sums.apex, 0};
    }
    const Vec2 offset = vec2_scale(sums.first, 1 / sums.area);
    return (Balance){vec2_add(sums.apex, offset),
                     maths_max(sums.second / sums.area - vec2_dot(offset, offset), 0)};
}
