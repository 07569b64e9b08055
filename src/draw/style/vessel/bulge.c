#include "draw/style/vessel/bulge.h"

// A turned part is one, where balls are many.
static const double TURNED_WEIGHT = 8;

Bulge bulge_make(Sight sight, Area area, double pixel, int32_t most) {
    const Vec2 axis = vec2_unit(pitch_project(sight.pitch, pose_turn(sight.pose, vec2(0, 1)), 0));
    Bulge bulge = {.sight = sight,
                   .turn = {.cosine = axis.y, .sine = -axis.x},
                   .lean = sight.pitch.sine * sight.pose.cosine};
    const Outline all = {area.points, area.ends[area.count - 1]};
    bulge.box =
        box_grow(outline_bounds_posed(all, (Pose){.cosine = axis.y, .sine = axis.x}), pixel / 4);
    const Vec2 size = box_size(bulge.box);
    bulge.columns = (int32_t)maths_clamp(ceil(size.x / pixel), 2, most);
    bulge.rows = (int32_t)maths_clamp(ceil(size.y / pixel), 2, most);
    bulge.step = vec2(size.x / bulge.columns, size.y / bulge.rows);
    bulge.skipped =
        (int32_t)maths_clamp((sight.from - bulge.box.low.y) / bulge.step.y - 2, 0, bulge.rows - 2);
    bulge.rows -= bulge.skipped;
    bulge.box.low.y += bulge.skipped * bulge.step.y;
    bulge.texels = mem_alloc((size_t)bulge.columns * (size_t)bulge.rows, sizeof *bulge.texels);
    return bulge;
}

void bulge_free(Bulge *bulge) {
    mem_free(bulge->texels);
    bulge->texels = NULL;
}

static Vec2 shown(const Bulge *bulge, Vec2 own) {
    return pose_unturn(bulge->turn,
                       pitch_project(bulge->sight.pitch, pose_to_world(bulge->sight.pose, own), 0));
}

static double column_x(const Bulge *bulge, int32_t column) {
    return bulge->box.low.x + (column + 0.5) * bulge->step.x;
}

static double row_y(const Bulge *bulge, int32_t row) {
    return bulge->box.low.y + (row + 0.5) * bulge->step.y;
}

// The first column and row whose middles are not below a place; one past the last if none is.
static int32_t column_from(const Bulge *bulge, double x) {
    return (int32_t)maths_clamp((x - bulge->box.low.x) / bulge->step.x + 0.5, 0, bulge->columns);
}

static int32_t row_from(const Bulge *bulge, double y) {
    return (int32_t)maths_clamp((y - bulge->box.low.y) / bulge->step.y + 0.5, 0, bulge->rows);
}

// What stands `proud` of the middle plane soon outweighs what is lower.
static double weight_of(double proud) {
    const double square = proud * proud, fourth = square * square;
    return fourth * fourth;
}

static void add_facing(Bulge *bulge, int32_t column, int32_t row, Facing facing, double weight) {
    Facing *texel = &bulge->texels[(size_t)row * (size_t)bulge->columns + (size_t)column];
    *texel = (Facing){texel->x + weight * facing.x, texel->y + weight * facing.y,
                      texel->z + weight * facing.z};
}

// A point of a turned outline: its radius and its height, and its normal likewise.
typedef struct LatheRing {
    Vec2 at, normal;
} LatheRing;

typedef ARRAY(LatheRing) LatheRings;

// Where a ring crosses a column. `radius` is 0 where none does.
typedef struct LatheSpot {
    double y, depth, radius;
    Facing facing;
} LatheSpot;

// From the middle of its floor up. Each normal is that of a stretch `reach` each way, so that no
// edge is finer than the texels.
static LatheRings rings_of(Outline polygon, double axis, double reach) {
    SCOPED_BY(arena_free) Arena arena = {0};
    const Outline core = blown_core(&arena, polygon, axis);
    const Outline side = {core.points + core.count / 2, core.count / 2};
    LatheRings rings = {0};
    double along = 0;
    for (size_t i = 0; i < side.count; i++) {
        const Vec2 at = {side.points[i].x - axis, side.points[i].y};
        if (i == 0) {
            ARRAY_PUSH(&rings, (LatheRing){{0, at.y}, {0, -1}});
            ARRAY_PUSH(&rings, (LatheRing){{0.9 * at.x, at.y}, {0, -1}});
        } else {
            along += vec2_distance(side.points[i - 1], side.points[i]);
        }
        const Vec2 down = vec2_sub(outline_point_along(side, along - reach),
                                   outline_point_along(side, along + reach));
        ARRAY_PUSH(&rings, (LatheRing){at, vec2_left(vec2_unit(down))});
    }
    return rings;
}

// `side` is 1 for its front, and -1 for its back.
static LatheSpot spot_on(const Bulge *bulge, LatheRing ring, double x, double side) {
    const double lean = bulge->lean, upright = sqrt(1 - lean * lean);
    const double across = maths_clamp(x / maths_max(ring.at.x, 1e-12), -1, 1);
    const double front = side * sqrt(1 - across * across), ahead = ring.normal.x * front;
    return (LatheSpot){ring.at.y * upright - ring.at.x * front * lean,
                       ring.at.y * lean + ring.at.x * front * upright,
                       maths_max(ring.at.x, 1e-12),
                       {ring.normal.x * across, ring.normal.y * upright - ahead * lean,
                        ring.normal.y * lean + ahead * upright}};
}

// Keeps the nearer, in each row between two spots.
static void lay_stretch(const Bulge *bulge, double base, LatheSpot from, LatheSpot to,
                        LatheSpot *column) {
    const int32_t end = row_from(bulge, base + maths_max(from.y, to.y));
    for (int32_t row = row_from(bulge, base + maths_min(from.y, to.y)); row < end; row++) {
        const double t = maths_clamp((row_y(bulge, row) - base - from.y) / (to.y - from.y), 0, 1);
        const double depth = maths_lerp(from.depth, to.depth, t);
        if (column[row].radius == 0 || depth > column[row].depth) {
            column[row] = (LatheSpot){0,
                                      depth,
                                      maths_lerp(from.radius, to.radius, t),
                                      {maths_lerp(from.facing.x, to.facing.x, t),
                                       maths_lerp(from.facing.y, to.facing.y, t),
                                       maths_lerp(from.facing.z, to.facing.z, t)}};
        }
    }
}

static void lay_side(const Bulge *bulge, const LatheRings *rings, Vec2 place, double side,
                     LatheSpot *column) {
    // Texels just beyond its sides are sampled too.
    const double least = fabs(place.x) - 1.5 * bulge->step.x;
    LatheSpot last = {0};
    for (size_t i = 1; i < rings->count; i++) {
        const LatheRing below = rings->items[i - 1], ring = rings->items[i];
        const bool turned_away =
            side < 0 && ring.normal.y * bulge->lean <= 0 && below.normal.y * bulge->lean <= 0;
        if (maths_max(below.at.x, ring.at.x) < least || turned_away) {
            last.radius = 0;
            continue;
        }
        const LatheSpot spot = spot_on(bulge, ring, place.x, side);
        last = last.radius > 0 ? last : spot_on(bulge, below, place.x, side);
        if (maths_max(last.facing.z, spot.facing.z) > (side > 0 ? -0.2 : 0)) {
            lay_stretch(bulge, place.y, last, spot, column);
        }
        last = spot;
    }
}

void bulge_add_turned(Bulge *bulge, Outline polygon, double axis) {
    SCOPED LatheRings rings = rings_of(polygon, axis, 3 * maths_max(bulge->step.x, bulge->step.y));
    double widest = 0;
    for (size_t i = 0; i < rings.count; i++) {
        widest = maths_max(widest, rings.items[i].at.x);
    }
    const Vec2 origin = shown(bulge, vec2(axis, 0));
    for (int32_t column = 0; column < bulge->columns; column++) {
        SCOPED LatheSpot *spots = mem_alloc((size_t)bulge->rows, sizeof *spots);
        const Vec2 place = {maths_clamp(column_x(bulge, column) - origin.x, -widest, widest),
                            origin.y};
        lay_side(bulge, &rings, place, 1, spots);
        lay_side(bulge, &rings, place, -1, spots);
        // Rows that it misses take the last that it met, but yield to any ball.
        int32_t met = 0;
        while (met + 1 < bulge->rows && spots[met].radius == 0) {
            met++;
        }
        for (int32_t row = 0; row < bulge->rows; row++) {
            met = spots[row].radius > 0 ? row : met;
            const double proud = spots[row].radius * maths_max(spots[row].facing.z, 0);
            add_facing(bulge, column, row, spots[met].facing,
                       TURNED_WEIGHT * weight_of(proud) + weight_of(0.1 * bulge->step.x));
        }
    }
}

void bulge_add_balls(Bulge *bulge, const Bulb *balls, size_t count, double margin) {
    for (size_t i = 0; i < count; i++) {
        const Vec2 center = shown(bulge, balls[i].center);
        const double radius = balls[i].radius + margin;
        const double reach = 1.1 * radius + vec2_length(bulge->step);
        const int32_t top = row_from(bulge, center.y + reach);
        for (int32_t row = row_from(bulge, center.y - reach); row < top; row++) {
            const double y = row_y(bulge, row) - center.y;
            const double half = sqrt(maths_max(reach * reach - y * y, 0));
            const int32_t end = column_from(bulge, center.x + half);
            for (int32_t column = column_from(bulge, center.x - half); column < end; column++) {
                const double x = column_x(bulge, column) - center.x, out = x * x + y * y;
                const double room = reach * reach - out;
                add_facing(bulge, column, row,
                           (Facing){x, y, sqrt(maths_max(1.08 * radius * radius - out, 0))},
                           room * room * room * room / radius);
            }
        }
    }
}

void bulge_add_tube(Bulge *bulge, Outline line, double radius) {
    const double length = outline_length(line);
    const int32_t steps = (int32_t)maths_clamp(ceil(2.5 * length / radius), 1, 400);
    for (int32_t i = 0; i <= steps; i++) {
        bulge_add_balls(bulge, &(Bulb){outline_point_along(line, length * i / steps), radius}, 1,
                        0);
    }
}

// Averaged with its neighbours', so that no step shows in the shading.
static Vec2 row_ends(Outline outline, double y, Interval heights, double step) {
    enum { REACH = 3 };
    Vec2 sum = {0, 0};
    for (int32_t i = -REACH; i <= REACH; i++) {
        const Box chord = outline_chord(outline, (Pose){.cosine = 1},
                                        maths_clamp(y + i * step, heights.low, heights.high));
        sum = vec2_add(sum, vec2(chord.low.x, chord.high.x));
    }
    return vec2_scale(sum, 1.0 / (2 * REACH + 1));
}

void bulge_add_rows(Bulge *bulge, Outline loop, double hand) {
    SCOPED Points turned = {0};
    for (size_t i = 0; i < loop.count; i++) {
        ARRAY_PUSH(&turned, pose_unturn(bulge->turn, loop.points[i]));
    }
    const Box box = outline_bounds(outline_of(&turned));
    const double lean = bulge->lean, upright = sqrt(1 - lean * lean);
    // So much of it is the front of its foot, and is shaded as that.
    const double cap = maths_min(0.4 * box_size(box).x * fabs(lean), 0.45 * box_size(box).y);
    const Interval heights = {box.low.y + cap + bulge->step.y / 2, box.high.y - bulge->step.y / 2};
    for (int32_t row = 0; row < bulge->rows; row++) {
        const Vec2 ends = row_ends(outline_of(&turned), row_y(bulge, row), heights, bulge->step.y);
        for (int32_t column = 0; column < bulge->columns; column++) {
            const double out = maths_clamp((2 * column_x(bulge, column) - ends.x - ends.y) /
                                               maths_max(ends.y - ends.x, bulge->step.x),
                                           -1, 1);
            const double front = sqrt(1 - 0.9 * out * out);
            add_facing(bulge, column, row, (Facing){hand * out, -front * lean, front * upright}, 1);
        }
    }
}
