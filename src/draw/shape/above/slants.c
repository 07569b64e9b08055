#include "draw/shape/above/slants.h"

enum { TEXELS_TO_SIZE = 36, MOST_TEXELS = 120, RINGS = 96 };

// Towards the light, as the viewer sees it from the left: x, y and z.
static const double LAMP[] = {-0.46, 0.42, 0.782};

// At evenly spaced heights.
typedef struct RingTable {
    Box box;                  // of the outline, in its own frame
    double square[RINGS + 1]; // of the radius
    double tilt[RINGS + 1];   // the part of the normal that is along the axis
    double spotlit;           // from 0 where its light is a band, to 1 where it is a spot
} RingTable;

// A sphere's tilt is linear in its height, so this leaves it as it is.
static void blur_tilts(RingTable *rings, int32_t reach) {
    double sums[RINGS + 2] = {0};
    for (int32_t i = 0; i <= RINGS; i++) {
        sums[i + 1] = sums[i] + rings->tilt[i];
    }
    for (int32_t i = 0; i <= RINGS; i++) {
        const int32_t end = i < RINGS - i ? i : RINGS - i, half = end < reach ? end : reach;
        rings->tilt[i] = (sums[i + half + 1] - sums[i - half]) / (2 * half + 1);
    }
}

// 1 if much of it curves both ways, as a ball does, and 0 for a tube or a cone.
static double ballness(const RingTable *rings) {
    double weight = 0, sum = 0, squares = 0;
    for (int32_t i = 0; i <= RINGS; i++) {
        weight += rings->square[i];
        sum += rings->square[i] * rings->tilt[i];
        squares += rings->square[i] * rings->tilt[i] * rings->tilt[i];
    }
    const double mean = weight > 0 ? sum / weight : 0;
    return weight > 0 ? maths_smoothstep(0.08, 0.15, squares / weight - mean * mean) : 0;
}

static RingTable rings_of(const Mould *mould, double size) {
    RingTable rings = {.box = outline_bounds(mould->cavity.inside)};
    if (mould->cavity.form == FORM_SLAB) {
        return rings;
    }
    const double step = box_size(rings.box).y / RINGS;
    Mould turned = *mould;
    turned.bulb_count = 0;
    for (int32_t i = 0; i <= RINGS; i++) {
        // Rounding must not put either end outside.
        const double y = rings.box.low.y + maths_clamp(i, 0.01, RINGS - 0.01) * step;
        const double radius =
            mould_half_depth(&turned, pose_to_world(mould->pose, vec2(mould->cavity.axis, y)));
        rings.square[i] = radius * radius;
    }
    for (int32_t i = 0; i <= RINGS; i++) {
        const int32_t below = i - (i > 0), above = i + (i < RINGS);
        const double fall =
            (rings.square[below] - rings.square[above]) / (2 * (above - below) * step);
        rings.tilt[i] = fall != 0 ? fall / sqrt(rings.square[i] + fall * fall) : 0;
    }
    const double ball = mould->bulb_count > 0 ? 1 : ballness(&rings);
    const double tipped = mould->pose.sine * mould->pose.sine;
    // On its side a bottle's shoulder and heel would each catch a blot of light or shade, so the
    // tones run on along its outline instead.
    const int32_t reach = (int32_t)maths_clamp(0.09 * size / step, 2, RINGS / 8.0);
    blur_tilts(&rings, reach);
    blur_tilts(&rings, reach);
    for (int32_t i = 0; i <= RINGS; i++) {
        rings.tilt[i] *= 1 - 0.7 * tipped * (1 - ball);
    }
    rings.spotlit = maths_lerp(tipped, 1, ball);
    return rings;
}

// The front of the inside over one point of its outline's area.
typedef struct FrontSpot {
    double z;      // negative where there is none
    Vec2 normal;   // the part of it in the plane of the scene, in the world
    double facing; // and the rest
} FrontSpot;

// `slack` widens it, so that the texels along its sides are reached.
static FrontSpot spot_at(const Mould *mould, const RingTable *rings, Vec2 at, double slack) {
    const Vec2 own = pose_to_own(mould->pose, at), size = box_size(rings->box);
    const double place = (own.y - rings->box.low.y) / size.y * RINGS,
                 out = own.x - mould->cavity.axis;
    if (!(place >= 0 && place < RINGS)) {
        return (FrontSpot){.z = -1};
    }
    if (mould->cavity.form == FORM_SLAB) {
        // A plane would be one tone, so it is shaded as if its sides curved away.
        const double share = maths_clamp(2 * out / size.x, -1, 1), square = share * share;
        const double across = 0.75 * square * square * share + 0.15 * share;
        return (FrontSpot){mould->cavity.depth / 2, pose_turn(mould->pose, vec2(across, 0)),
                           sqrt(1 - across * across)};
    }
    const size_t ring = (size_t)place;
    const double radius =
        sqrt(maths_lerp(rings->square[ring], rings->square[ring + 1], place - (double)ring));
    if (!(fabs(out) < radius + slack && radius > 0)) {
        return (FrontSpot){.z = -1};
    }
    const double tilt = maths_lerp(rings->tilt[ring], rings->tilt[ring + 1], place - (double)ring);
    const double across = maths_clamp(out / radius, -1, 1), front = sqrt(1 - across * across);
    const double unit = sqrt(maths_max(1 - tilt * tilt, 0));
    return (FrontSpot){radius * front, pose_turn(mould->pose, vec2(across * unit, tilt)),
                       front * unit};
}

typedef ARRAY(Bulb) Bulbs;

// Those that reach a column of the world, and in the world.
static Bulbs bulbs_at(const Mould *mould, double x, double slack) {
    Bulbs near = {0};
    for (size_t i = 0; i < mould->bulb_count; i++) {
        const Vec2 center = pose_to_world(mould->pose, mould->bulbs[i].center);
        if (fabs(center.x - x) < mould->bulbs[i].radius + slack) {
            ARRAY_PUSH(&near, (Bulb){center, mould->bulbs[i].radius});
        }
    }
    return near;
}

// `spot`, or that of a ball which is further in front.
static FrontSpot nearest_spot(const Bulbs *bulbs, FrontSpot spot, Vec2 at, double slack) {
    for (size_t i = 0; i < bulbs->count; i++) {
        const Vec2 out = vec2_sub(at, bulbs->items[i].center);
        const double radius = bulbs->items[i].radius, square = vec2_dot(out, out);
        if (spot.z <= 0 ? square < (radius + slack) * (radius + slack)
                        : square + spot.z * spot.z < radius * radius) {
            const double z = sqrt(maths_max(radius * radius - square, 0));
            spot = (FrontSpot){z, vec2_scale(out, 1 / maths_max(radius, sqrt(square))), z / radius};
        }
    }
    return spot;
}

// One point of the surface, as it shows.
typedef struct Sample {
    double row;
    double away, seen; // `seen` is negative where the surface is seen from within
} Sample;

// `side` is 1 for the front, and -1 for the back.
static Sample sample_of(Pitch pitch, FrontSpot spot, double hand, double side, double spotlit) {
    const double z = side * spot.facing, x = hand * spot.normal.x;
    const double seen = spot.normal.y * pitch.sine + z * pitch.cosine;
    const double up = spot.normal.y * pitch.cosine - z * pitch.sine;
    const double lit = LAMP[0] * x + LAMP[1] * up + LAMP[2] * fabs(seen);
    // A layer is lightest at -0.5. A shoulder must not lead so far past that as to be dark again.
    const double band = x - (spot.normal.y > 0 ? 0.25 : 0.7) * spot.normal.y;
    const double away = maths_lerp(band, 0.8 - 1.3 * lit, spotlit);
    return (Sample){.away = maths_clamp(away, -1, 1), .seen = seen};
}

static Slant slant_of(double away, double seen) {
    return (Slant){(int8_t)(127 * away), (uint8_t)(255 * maths_max(1 - fabs(seen), 0))};
}

// Fills the rows between two samples, from `first` on. Returns the last of them.
static int32_t fill_between(const SlantMap *map, Sample a, Sample b, int32_t first, Slant *column) {
    const int32_t low = (int32_t)ceil(maths_min(a.row, b.row)),
                  high = (int32_t)maths_min(maths_max(a.row, b.row), map->rows - 1);
    for (int32_t k = low > first ? low : first; k <= high; k++) {
        const double share = a.row == b.row ? 0 : (k - a.row) / (b.row - a.row);
        column[(size_t)k * (size_t)map->columns] =
            slant_of(maths_lerp(a.away, b.away, share), maths_lerp(a.seen, b.seen, share));
    }
    return high;
}

// Walks up one column of the world, on its front and its back. What faces the viewer hides all that
// is lower, and the inside shows only where nothing else has. Texels beyond the ends take the
// nearest that is reached.
static void fill_column(const Mould *mould, const RingTable *rings, const SlantMap *map,
                        double hand, double x, Interval heights, Slant *column) {
    const double step = map->cell * 0.7;
    SCOPED Bulbs bulbs = bulbs_at(mould, x, map->cell);
    Sample last[2] = {0}, highest = {.row = -1};
    int32_t reached = -1;
    bool domed = false;
    for (int32_t i = 0; heights.low + i * step <= heights.high; i++) {
        const Vec2 at = vec2(x, heights.low + i * step);
        const FrontSpot spot =
            nearest_spot(&bulbs, spot_at(mould, rings, at, map->cell), at, map->cell);
        if (spot.z < 0) {
            continue;
        }
        domed = spot.normal.y > 0.9;
        const bool starts = highest.row < 0;
        for (int32_t back = 1; back >= 0; back--) {
            const double side = back ? -1 : 1;
            const double y = pitch_project(mould->pitch, at, side * spot.z).y;
            Sample sample = sample_of(mould->pitch, spot, hand, side, rings->spotlit);
            sample.row = maths_max((y - map->origin.y) / map->cell, 0);
            const Sample from = starts ? (Sample){0, sample.away, sample.seen} : last[back];
            const bool within = back && sample.row >= from.row;
            const int32_t row = fill_between(map, from, sample, within ? reached + 1 : 0, column);
            reached = row > reached ? row : reached;
            highest = sample.row > highest.row ? sample : highest;
            last[back] = sample;
        }
    }
    if (domed) {
        fill_between(map, last[1], last[0], 0, column);
    }
    for (int32_t k = reached + 1; k < map->rows; k++) {
        column[(size_t)k * (size_t)map->columns] = slant_of(highest.away, highest.seen);
    }
}

// Each of so many lines has `count` texels, `stride` apart.
static void soften(Slant *texels, int32_t lines, size_t line_stride, int32_t count, size_t stride) {
    for (int32_t line = 0; line < lines; line++) {
        Slant *texel = texels + (size_t)line * line_stride, before = *texel;
        for (int32_t i = 1; i + 1 < count; i++) {
            texel += stride;
            const Slant own = *texel, next = texel[stride];
            *texel = (Slant){(int8_t)((before.away + own.away + next.away) / 3),
                             (uint8_t)((before.edge + own.edge + next.edge) / 3)};
            before = own;
        }
    }
}

SlantMap slants_find(Arena *arena, const Mould *mould, const GlassProfile *profile, Box bounds,
                     double pixel) {
    const Vec2 size = box_size(bounds);
    // A spout is much narrower than its pot.
    const double width = profile->size / (mould->bulb_count > 0 ? 2.5 : 1);
    const double cell = maths_max(maths_max(width / TEXELS_TO_SIZE, pixel),
                                  maths_max(size.x, size.y) / MOST_TEXELS);
    SlantMap map = {.columns = (int32_t)ceil(size.x / cell) + 1,
                    .rows = (int32_t)ceil(size.y / cell) + 1,
                    .origin = bounds.low,
                    .cell = cell};
    map.origin.x -= ((map.columns - 1) * cell - size.x) / 2;
    Slant *texels = arena_alloc(arena, (size_t)map.columns * (size_t)map.rows, sizeof *texels);
    const RingTable rings = rings_of(mould, profile->size);
    const Box world = outline_bounds_posed(mould->cavity.inside, mould->pose);
    for (int32_t column = 0; column < map.columns; column++) {
        fill_column(mould, &rings, &map, profile->hand, map.origin.x + column * cell,
                    (Interval){world.low.y + 0.01 * cell, world.high.y}, texels + column);
    }
    // An edge that crosses the columns leaves steps, and balls meet in creases.
    const int32_t rounds = mould->bulb_count > 0 ? 6 : mould->pose.sine != 0 || rings.spotlit > 0;
    for (int32_t i = 0; i < rounds; i++) {
        soften(texels, map.rows, (size_t)map.columns, map.columns, 1);
        if (rounds > 1) {
            soften(texels, map.columns, 1, map.rows, (size_t)map.columns);
        }
    }
    map.texels = texels;
    return map;
}
