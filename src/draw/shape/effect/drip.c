// Drops that swell under a ceiling, neck, fall, and leave a stub that recoils.
#include "draw/shape/effect/kinds.h"

enum { THREAD_KNOTS = 14, CEILING_KNOTS = 40 };

// One place that drips. Depths are measured down from `root`.
typedef struct Pendant {
    Vec2 root;
    double radius; // of its drop
    double snap;   // the depth of the drop when its neck breaks
    double floor;
    double life;
} Pendant;

static const double SNAPS = 0.66;

static Vec2 depth_at(const Pendant *pendant, double depth) {
    return vec2(pendant->root.x, pendant->root.y - depth);
}

// It sags slowly, and then its neck runs away with it.
static double hanging_depth(const Pendant *pendant, double swell) {
    const double sag = 1.6 * pendant->radius;
    return sag * swell + (pendant->snap - sag) * swell * swell * swell * swell * swell;
}

// From the radius `top` at one depth to `bottom` at another, through a waist.
static void add_thread(Easel *easel, const Pendant *pendant, Interval depth, double top,
                       double waist, double bottom) {
    const double length = depth.high - depth.low;
    const double flare = maths_min(2.6 * pendant->radius / (length + 1e-9), 0.5);
    for (uint32_t k = 0; k <= THREAD_KNOTS; k++) {
        const double share = maths_smoothstep(0, 1, (double)k / THREAD_KNOTS);
        const double high = life_between(1.5 * flare, 0, share),
                     low = life_between(1 - flare, 1, share);
        easel_knot(easel, depth_at(pendant, depth.low + length * share),
                   waist + (top - waist) * high * high +
                       (bottom - waist) * low * maths_lerp(low, 1, 0.5));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
}

static void add_pendant(Easel *easel, const Pendant *pendant) {
    const double radius = pendant->radius, stub = 0.62 * radius, root = 0.95 * radius;
    if (pendant->life < SNAPS) {
        const double swell = pendant->life / SNAPS, depth = hanging_depth(pendant, swell);
        const double bulb = maths_lerp(stub, radius, maths_smoothstep(0, 0.85, swell));
        const double pinch = life_between(1.1 * radius, pendant->snap, depth);
        add_thread(easel, pendant, (Interval){0, depth}, root,
                   stub * maths_lerp((1 - pinch) * (1 - pinch) * (1 - pinch), 1, 0.13), bulb);
        return;
    }
    const double after = life_between(SNAPS, 1, pendant->life);
    const double drawn = life_thrown(after, 11 - 7 * easel->stringy);
    const double bounce = 0.9 * radius * maths_sin(MATHS_TAU * 1.5 * after) * (1 - after) * drawn *
                          (1 - 0.7 * easel->thick);
    const double parted = pendant->snap - 2.4 * radius;
    add_thread(easel, pendant, (Interval){0, maths_max(parted * (1 - drawn) - bounce, 0)}, root,
               stub * maths_lerp(0.13, 1, drawn * drawn * drawn),
               stub * maths_lerp(0.13, 1, drawn));
    // The drop leaves at the speed that it had, as far as there is room.
    const double room = pendant->floor - pendant->snap,
                 speed = 1.25 * (pendant->snap - radius) / room;
    const double takes = maths_clamp(0.8 / speed, 0.45, 0.95),
                 falling = maths_min(after / takes, 1);
    const double depth =
        pendant->snap + room * falling * maths_lerp(falling, 1, maths_min(speed * takes, 1));
    const double size = radius * life_left(0.4, 1, falling), tail = size * (2.4 - 0.7 * drawn);
    for (uint32_t k = 0; k <= 5; k++) {
        const double share = k / 5.0;
        easel_knot(easel, depth_at(pendant, depth - tail * (1 - share)),
                   size * maths_lerp(0.08, 1, share * maths_lerp(share, 1, 0.5)));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
    part_drop(easel, (DropFlight){depth_at(pendant, parted), {0, -0.15 * room}, 1, 0.8 * room},
              after, 0.27 * radius);
}

void effect_drip(Easel *easel, const EffectCue *cue) {
    const double width = cue->half.x *
                         maths_lerp(cue->half.x < cue->half.y ? 0.5 : 0.25, 0.98, cue->spread),
                 top = cue->half.y;
    const double each = width / cue->count;
    const double radius =
        maths_min(0.55 * each, 0.14 * maths_min(top, 3)) * (1 + 0.12 * easel->thick);
    easel_coat(easel, (Coat){.blend = 0.9 * radius, .bevel = 0.8 * radius, .gloss = 1});
    easel_knot(easel, vec2(width, top + 1), SHEET_EDGE);
    easel_knot(easel, vec2(-width, top + 1), SHEET_EDGE);
    const uint32_t knots = CEILING_KNOTS + 4 * cue->count;
    for (uint32_t k = 0; k <= knots; k++) {
        const double across = 2.0 * k / knots - 1,
                     bumps = chance_noise(cue->seed, 1.7 * cue->count * (across + 1), 1024);
        const double deep = (0.075 + 0.035 * bumps) * sqrt(maths_smoothstep(1, 0.7, fabs(across)));
        easel_knot(easel, vec2(width * across, top + 0.03 - deep), SHEET_EDGE);
    }
    easel_stroke(easel, STROKE_SHEET, 0);
    for (uint32_t i = 0; i < cue->count; i++) {
        const uint64_t seed = hash_mix(cue->seed, i);
        const bool chief = i % 3 == (cue->count > 1);
        const double own = radius * (chief ? 1 : chance(seed, 0, 0.55, 0.8));
        const double x =
            0.85 * each *
            (2 * i + 1.0 - cue->count + (cue->count > 1 ? chance(seed, 1, -0.3, 0.3) : 0));
        const double stretch = easel->stringy * top * (0.5 + 0.5 * cue->energy) * own / radius;
        const Pendant pendant = {{x, top - 0.06},
                                 own,
                                 own * (3.6 + 1.6 * cue->energy) + 0.8 * stretch,
                                 2 * top - 0.06 - 0.3 * own,
                                 cycle_of(cue->phase + chance_spaced(cue->seed, i))};
        add_pendant(easel, &pendant);
    }
    easel_dot(easel, STROKE_WASH, -0.7, vec2(0, top), 0.9 * top);
}
