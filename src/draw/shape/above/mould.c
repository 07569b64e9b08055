#include "draw/shape/above/mould.h"

#include "geom/derive.h"
#include "geom/overlay.h"

enum { MOST_HALVINGS = 9 };

// In tolerances: a piece of a curve that is shorter is straight enough.
static const double SHORTEST = 30;

static const int64_t OVERLAY_WORK = 200000000;

// From `low` to `high` in the world, and from `bottom` to `top` in the picture.
typedef struct Pillar {
    double x, low, high, bottom, top;
} Pillar;

typedef ARRAY(Pillar) Pillars;

Mould mould_make(Arena *arena, Cavity cavity, Pose pose, Pitch pitch, double pixel) {
    const Vec2 size = box_size(outline_bounds(cavity.inside));
    const double tolerance = maths_min(pixel / 12, maths_max(size.x, size.y) / 700);
    SCOPED Points plain = {0};
    derive_simplified(cavity.inside, tolerance, &plain);
    cavity.inside = outline_keep(arena, outline_of(&plain));
    return (Mould){cavity, pose, pitch, tolerance, .turned = cavity.inside};
}

Mould mould_of_glass(Arena *arena, const Glassware *shape, Outline outline, double margin,
                     Pose pose, Pitch pitch, double pixel) {
    const Blown *blown = shape->blown;
    const Cavity cavity = {outline, blown ? FORM_ROUND : shape->cavity.form,
                           shape->cavity.depth + 2 * margin,
                           blown ? blown->axis : shape->cavity.axis};
    Mould mould = mould_make(arena, cavity, pose, pitch, pixel);
    if (blown) {
        mould.turned = blown_core(arena, outline, blown->axis);
        mould.bulbs = blown->bulbs;
        mould.bulb_count = blown->count;
        mould.margin = margin;
    }
    return mould;
}

// Narrows `range` to where `start + rate * t` is not negative.
static void keep_positive(Interval *range, double start, double rate) {
    if (rate > 0) {
        range->low = maths_max(range->low, -start / rate);
    } else if (rate < 0) {
        range->high = maths_min(range->high, -start / rate);
    } else if (start < 0) {
        range->high = -1;
    }
}

// Part of a pillar within one cone. Each pair is a value at its foot, and the change up to its
// head.
typedef struct ConeStretch {
    Vec2 y, radius, out; // `out` is the distance from the axis in the plane of the scene
} ConeStretch;

static void include_point(Pitch pitch, const ConeStretch *cone, double t, Pillar *pillar) {
    const double radius = cone->radius.x + t * cone->radius.y, out = cone->out.x + t * cone->out.y;
    const double square = radius * radius - out * out;
    if (square > 0) {
        const double y = (cone->y.x + t * cone->y.y) * pitch.cosine, z = sqrt(square) * pitch.sine;
        pillar->bottom = maths_min(pillar->bottom, y - z);
        pillar->top = maths_max(pillar->top, y + z);
    }
}

static void include_inner(Pitch pitch, const ConeStretch *cone, double t, Pillar *pillar) {
    if (t > 0 && t < 1) {
        include_point(pitch, cone, t, pillar);
    }
}

// Its extremes are at its ends, or where the line of sight grazes the cone.
static void include_cone(Pitch pitch, const ConeStretch *cone, Pillar *pillar) {
    include_point(pitch, cone, 0, pillar);
    include_point(pitch, cone, 1, pillar);
    // The half-depth squared is a t² + 2 b t + c.
    const Vec2 r = cone->radius, u = cone->out;
    const double a = r.y * r.y - u.y * u.y, b = r.x * r.y - u.x * u.y, c = r.x * r.x - u.x * u.x;
    const double rise = cone->y.y * pitch.cosine, room = rise * rise - a * pitch.sine * pitch.sine;
    if (!(room > 0) || (a == 0 && b == 0)) {
        return;
    }
    const double grazing = fabs(vec2_cross(r, u)) / sqrt(room);
    if (fabs(a) > 1e-9 * u.y * u.y) {
        include_inner(pitch, cone, (rise * grazing - b) / a, pillar);
        include_inner(pitch, cone, (-rise * grazing - b) / a, pillar);
    } else if (b != 0) {
        const double z = grazing * pitch.sine;
        include_inner(pitch, cone, (z * z - c) / (2 * b), pillar);
    }
}

static void include_bulbs(const Mould *mould, Pitch pitch, Pillar *pillar) {
    for (size_t i = 0; i < mould->bulb_count; i++) {
        const Vec2 center = pose_to_world(mould->pose, mould->bulbs[i].center);
        const double radius = mould->bulbs[i].radius + mould->margin, aside = pillar->x - center.x;
        const double square = radius * radius - aside * aside;
        for (int32_t side = -1; side <= 1 && square > 0; side += 2) {
            // Where the line of sight grazes it, or as near to that as the pillar reaches.
            const double y = maths_clamp(center.y + side * sqrt(square) * pitch.cosine, pillar->low,
                                         pillar->high);
            const ConeStretch ring = {{y, 0}, {sqrt(square), 0}, {y - center.y, 0}};
            include_point(pitch, &ring, 0, pillar);
        }
    }
}

static Pillar pillar_of(const Mould *mould, Pitch pitch, double x, double low, double high) {
    const Cavity *cavity = &mould->cavity;
    const double slab = cavity->form == FORM_SLAB ? cavity->depth / 2 * pitch.sine : 0;
    Pillar pillar = {x, low, high, low * pitch.cosine - slab, high * pitch.cosine + slab};
    if (cavity->form == FORM_SLAB) {
        return pillar;
    }
    const Vec2 foot = vec2_sub(pose_to_own(mould->pose, vec2(x, low)), vec2(cavity->axis, 0));
    const Vec2 way = pose_unturn(mould->pose, vec2(0, high - low));
    // Rounding must not lose the floor or the rim.
    const double slack = 1e-6 * mould->tolerance;
    const double least = foot.y + maths_min(way.y, 0) - slack,
                 most = foot.y + maths_max(way.y, 0) + slack;
    const double nearest =
        maths_min(fabs(foot.x), fabs(foot.x + way.x)) * (foot.x * (foot.x + way.x) > 0);
    const Outline turned = mould->turned;
    for (size_t i = 0, before = turned.count - 1; i < turned.count; before = i++) {
        const Vec2 a = turned.points[before], b = turned.points[i];
        const double from = maths_min(a.y, b.y), to = maths_max(a.y, b.y);
        if (from > most || to < least) {
            continue;
        }
        const double first = a.x - cavity->axis, last = b.x - cavity->axis;
        if (to - from < slack || maths_max(fabs(first), fabs(last)) < nearest) {
            continue;
        }
        const double side = first + last < 0 ? -1 : 1;
        Interval range = {0, 1};
        keep_positive(&range, side * foot.x, side * way.x);
        keep_positive(&range, foot.y - from + slack, way.y);
        keep_positive(&range, to - foot.y + slack, -way.y);
        if (range.low <= range.high) {
            const Vec2 start = vec2_along(foot, way, range.low),
                       end = vec2_along(foot, way, range.high);
            const double t0 = maths_clamp((start.y - a.y) / (b.y - a.y), 0, 1);
            const double t1 = maths_clamp((end.y - a.y) / (b.y - a.y), 0, 1);
            const ConeStretch cone = {
                {maths_lerp(low, high, range.low), (high - low) * (range.high - range.low)},
                {maths_lerp(first, last, t0), (last - first) * (t1 - t0)},
                {start.x, end.x - start.x}};
            include_cone(pitch, &cone, &pillar);
        }
    }
    include_bulbs(mould, pitch, &pillar);
    return pillar;
}

double mould_half_depth(const Mould *mould, Vec2 at) {
    return pillar_of(mould, (Pitch){0, 1}, at.x, at.y, at.y).top;
}

Vec2 mould_front(const Mould *mould, Vec2 at) {
    return pitch_project(mould->pitch, at, mould_half_depth(mould, at));
}

static bool strays(Vec2 from, Vec2 middle, Vec2 to, double tolerance) {
    const Vec2 way = vec2_sub(to, from);
    const double area = vec2_cross(way, vec2_sub(middle, from));
    return area * area > tolerance * tolerance * vec2_dot(way, way);
}

// Appends pillars up to `to`, as many as its curves need.
static void fill_in(const Mould *mould, Pillar from, Pillar to, int32_t halvings, Pillars *out) {
    const double gap = maths_max(fabs(to.x - from.x), fabs(to.high - from.high));
    const double step =
        maths_max(gap, maths_max(fabs(to.top - from.top), fabs(to.bottom - from.bottom)));
    if (halvings > 0 && mould->cavity.form == FORM_ROUND && gap > mould->tolerance / 2 &&
        step > SHORTEST * mould->tolerance) {
        Pillar middle = pillar_of(mould, mould->pitch, (from.x + to.x) / 2, (from.low + to.low) / 2,
                                  (from.high + to.high) / 2);
        // With the middle kept, a curve strays by a quarter of this.
        const double most = 3 * mould->tolerance;
        const bool bent =
            strays(vec2(from.x, from.top), vec2(middle.x, middle.top), vec2(to.x, to.top), most) ||
            strays(vec2(from.x, from.bottom), vec2(middle.x, middle.bottom), vec2(to.x, to.bottom),
                   most);
        if (!bent) {
            // Chords would cut every curve short. A parabola holds 4/3 of its triangle.
            middle.top += (middle.top - (from.top + to.top) / 2) / 3;
            middle.bottom += (middle.bottom - (from.bottom + to.bottom) / 2) / 3;
        }
        fill_in(mould, from, middle, bent ? halvings - 1 : 0, out);
        fill_in(mould, middle, to, bent ? halvings - 1 : 0, out);
    } else {
        ARRAY_PUSH(out, to);
    }
}

// From one column of the world to another; the pair is its low and its high end.
static void extend(const Mould *mould, Interval x, Interval from, Interval to, Pillars *row) {
    const Pillar *last = row->count > 0 ? &row->items[row->count - 1] : NULL;
    const double close = 1e-3 * mould->tolerance;
    if (!last || fabs(last->low - from.low) + fabs(last->high - from.high) > close) {
        ARRAY_PUSH(row, pillar_of(mould, mould->pitch, x.low, from.low, from.high));
    }
    fill_in(mould, row->items[row->count - 1],
            pillar_of(mould, mould->pitch, x.high, to.low, to.high), MOST_HALVINGS, row);
}

// Empties the row.
static void close_row(Pillars *row, Loops *out) {
    for (size_t i = 0; i < row->count; i++) {
        ARRAY_PUSH(&out->points, vec2(row->items[i].x, row->items[i].bottom));
    }
    for (size_t i = row->count; i-- > 0;) {
        ARRAY_PUSH(&out->points, vec2(row->items[i].x, row->items[i].top));
    }
    if (row->count > 0) {
        loops_close(out);
    }
    row->count = 0;
}

void mould_face(const Mould *mould, Outline cut, Loops *out) {
    SCOPED Pillars row = {0};
    for (size_t i = 1; i < cut.count; i++) {
        const Vec2 a = cut.points[i - 1], b = cut.points[i];
        extend(mould, (Interval){a.x, b.x}, (Interval){a.y, a.y}, (Interval){b.y, b.y}, &row);
    }
    close_row(&row, out);
}

// Keeps the edges that go on past `x`, sorted from the bottom up there.
static void update_active(Section *active, double x) {
    size_t kept = 0;
    for (size_t i = 0; i < active->count; i++) {
        const SectionEdge edge = active->items[i];
        if (edge.to.x > x) {
            size_t place = kept++;
            for (; place > 0 &&
                   section_edge_height(active->items[place - 1], x) > section_edge_height(edge, x);
                 place--) {
                active->items[place] = active->items[place - 1];
            }
            active->items[place] = edge;
        }
    }
    active->count = kept;
}

// A sweep from left to right cuts the section into trapezoids. The nth of each column joins row n.
void mould_project(const Mould *mould, const Section *section, Loops *out) {
    const size_t count = section->count;
    SCOPED SectionEdge *edges = mem_alloc(count, sizeof *edges);
    SCOPED double *stops = mem_alloc(2 * count, sizeof *stops);
    for (size_t i = 0; i < count; i++) {
        const SectionEdge edge = section->items[i];
        edges[i] = edge.from.x < edge.to.x ? edge : (SectionEdge){edge.to, edge.from};
        stops[2 * i] = edge.from.x;
        stops[2 * i + 1] = edge.to.x;
    }
    section_sort(edges, count, sizeof *edges);
    section_sort(stops, 2 * count, sizeof *stops);
    SCOPED Section active = {0};
    SCOPED ARRAY(Pillars) rows = {0};
    for (size_t i = 1, left = 0, next = 0; i < 2 * count; i++) {
        const Interval x = {stops[left], stops[i]};
        if (x.high - x.low < 1e-4 * mould->tolerance) {
            continue;
        }
        left = i;
        for (; next < count && edges[next].from.x <= (x.low + x.high) / 2; next++) {
            ARRAY_PUSH(&active, edges[next]);
        }
        update_active(&active, (x.low + x.high) / 2);
        size_t row = 0;
        for (size_t k = 0; k + 1 < active.count; k += 2) {
            const SectionEdge floor = active.items[k], roof = active.items[k + 1];
            const Interval from = {section_edge_height(floor, x.low),
                                   section_edge_height(roof, x.low)};
            const Interval to = {section_edge_height(floor, x.high),
                                 section_edge_height(roof, x.high)};
            // A bridge of no width between two pieces has no depth either.
            if (from.high - from.low + to.high - to.low > 1e-4 * mould->tolerance) {
                if (row == rows.count) {
                    ARRAY_PUSH(&rows, (Pillars){0});
                }
                extend(mould, x, from, to, &rows.items[row++]);
            }
        }
        for (; row < rows.count; row++) {
            close_row(&rows.items[row], out);
        }
    }
    for (size_t row = 0; row < rows.count; row++) {
        close_row(&rows.items[row], out);
        ARRAY_FREE(&rows.items[row]);
    }
}

Loops mould_silhouette(const Mould *mould) {
    Section whole = section_of(mould->cavity.inside, mould->pose);
    SCOPED_BY(loops_free) Loops rows = {0}, clean = {0};
    mould_project(mould, &whole, &rows);
    ARRAY_FREE(&whole);
    Overlay overlay = overlay_create(outline_bounds(outline_of(&rows.points)), OVERLAY_WORK);
    const bool cleaned = rows.ends.count > 1 && overlay_fill(&overlay, &rows, false, &clean);
    const Loops *found = cleaned ? &clean : &rows;
    // Stroking costs by the point.
    Loops plain = {0};
    for (size_t i = 0; i < found->ends.count; i++) {
        derive_simplified(loops_get(found, i), mould->tolerance, &plain.points);
        loops_close(&plain);
    }
    return plain;
}
