#include "draw/shape/vessel/raft.h"

#include "draw/shape/effect/chance.h"

enum { EDGE_POINTS = 120, BUBBLES = 300, ISLANDS = 4, ISLAND_BUBBLES = 32 };

// Seconds from one bubble to the next in its place.
static const double LIFE = 3;

// A face as it would be seen from straight above.
typedef struct RaftPlan {
    Raft raft;
    Outline edge;
    Vec2 middle;
    double length, squash;
} RaftPlan;

// `round` is the share of the way round its edge, and `out` that from the middle to there.
static Vec2 place_of(const RaftPlan *plan, double round, double out) {
    const Vec2 edge = outline_point_along(plan->edge, plan->length * cycle_of(round));
    const Vec2 at = vec2_lerp(plan->middle, edge, out);
    return vec2(at.x, at.y * plan->squash);
}

// How far out the foam begins. It opens from the middle, and draws back to the wall.
static double shore_at(const RaftPlan *plan, double round) {
    const uint64_t seed = plan->raft.seed;
    const double turn = cycle_of(round);
    const double ragged =
        0.14 * chance_noise(seed, 9 * turn, 9) + 0.045 * chance_noise(seed + 1, 19 * turn, 19);
    return maths_min((0.91 + ragged) * sqrt(1 - plan->raft.cover), 0.995);
}

static Speck bubble_of(const Shaper *shaper, const RaftPlan *plan, uint32_t nth, double radius) {
    const uint64_t seed = hash_mix(plan->raft.seed, nth);
    const double big = chance(seed, 0, 0, 1);
    double round = chance_spaced(plan->raft.seed, nth), out = 0;
    double size = radius * (0.015 + 0.036 * big * big * big);
    if (nth < ISLAND_BUBBLES) {
        const uint64_t island = hash_mix(plan->raft.seed, BUBBLES + nth % ISLANDS);
        round = chance_spaced(plan->raft.seed, nth % ISLANDS) + chance(seed, 1, -0.05, 0.05);
        out = chance(island, 0, 0.3, 0.68) + chance(seed, 2, -0.12, 0.12);
    } else {
        // Most crowd along the shore, and a few have drifted off it.
        const double shore = shore_at(plan, round), way = chance(seed, 1, -0.45, 1);
        out = way < 0 ? shore - 0.6 * way * way : maths_lerp(shore, 1, way * way);
        size *= 1 - 0.65 * maths_smoothstep(0.9, 1, shore);
    }
    size *= life_swell(shaper_phase(shaper, LIFE, chance(seed, 3, 0, 1)), 0.2, 0.06) *
            maths_smoothstep(1, 0.75, plan->raft.cover);
    return (Speck){place_of(plan, round, maths_min(out, 1 - size / radius)), size,
                   plan->raft.color};
}

void raft_shapes(const Shaper *shaper, Raft raft, Outline face, Loops *bare, SpeckList *bubbles) {
    const double squash = maths_max(shaper->pitch.sine, 0.05);
    SCOPED Points edge = {0};
    for (size_t i = 0; i <= face.count; i++) {
        const Vec2 at = face.points[i < face.count ? i : 0];
        ARRAY_PUSH(&edge, vec2(at.x, at.y / squash));
    }
    const Box box = outline_bounds(outline_of(&edge));
    const RaftPlan plan = {raft, outline_of(&edge), box_center(box),
                           outline_length(outline_of(&edge)), squash};
    const double radius = box_size(box).x / 2;
    if (!(radius > 0)) {
        return;
    }
    for (int32_t i = 0; i < EDGE_POINTS; i++) {
        const double round = (double)i / EDGE_POINTS;
        ARRAY_PUSH(&bare->points, place_of(&plan, round, shore_at(&plan, round)));
    }
    loops_close(bare);
    // From the side they would all crowd into one line.
    const double shown = BUBBLES * maths_min(0.4 + 3 * shaper->pitch.sine, 1);
    for (uint32_t i = 0; i < shown && shaper->style->decoration; i++) {
        const Speck bubble = bubble_of(shaper, &plan, i, radius);
        if (bubble.radius > 0.3 * shaper->pixel) {
            ARRAY_PUSH(bubbles, bubble);
        }
    }
}
