// Layers of lava: veins and crust, and fat bubbles that rise and burst.
#include "draw/shape/above/surface.h"
#include "draw/shape/effect/bubble.h"
#include "draw/shape/effect/stirring.h"

enum { CHORDS = 16, VEIN_KNOTS = 14, MOST_VEINS = 160, MOST_BUBBLES = 24 };

// One layer, about the level frame's origin.
typedef struct Magma {
    const Shaper *shaper;
    const Contents *contents;
    uint32_t layer;
    uint64_t seed;
    double size; // of a bubble
    double top, bottom;
    Vec2 chords[CHORDS + 1]; // from the bottom up
} Magma;

static Vec2 chord_at(const Magma *magma, double y) {
    const double place = life_between(magma->bottom, magma->top, y) * CHORDS;
    const size_t row = (size_t)maths_min(place, CHORDS - 1);
    return vec2_lerp(magma->chords[row], magma->chords[row + 1], place - (double)row);
}

// How far a point is inside the layer.
static double clearance(const Magma *magma, Vec2 at) {
    const Vec2 chord = chord_at(magma, at.y);
    const double floor =
        magma->layer > 0 ? contents_top(magma->contents, magma->layer - 1, at.x) : magma->bottom;
    return maths_min(
        maths_min(at.x - chord.x, chord.y - at.x),
        maths_min(contents_top(magma->contents, magma->layer, at.x) - at.y, at.y - floor));
}

// From above, what is in the layer shows on its front.
static void add_knot(Easel *easel, const Magma *magma, Vec2 at, double radius) {
    const Contents *contents = magma->contents;
    const Vec2 seen =
        contents->glass.view ? surface_point(contents, at, 1) : pose_to_world(contents->level, at);
    // A chord runs across the air under a tilted shoulder, too.
    const Outline inside = contents->profile->shape->cavity.inside;
    const Vec2 own = pose_to_own(contents->pose, at);
    radius = maths_min(radius, 0.6 * clearance(magma, at));
    if (radius > 0 && contents->pose.sine != 0) {
        radius = maths_min(radius, (outline_contains(inside, own) ? 0.6 : -0.6) *
                                       outline_distance(inside, true, own));
    }
    const GlassView *view = contents->glass.view;
    for (size_t i = 0; view && i < view->inside.count && radius > 0; i++) {
        radius = maths_min(radius, outline_distance(area_loop(view->inside, i), true,
                                                    vec2_sub(seen, contents->glass.origin)));
    }
    easel_knot(easel, seen, radius);
}

// They stay where they are in the vessel, so that a rising level uncovers more of them.
static void add_veins(Easel *easel, const Magma *magma, bool crust) {
    const Box box = magma->contents->box;
    const Vec2 size = box_size(box);
    const double count = maths_min(
        ceil(size.x * size.y / (magma->size * magma->size * (crust ? 8 : 3.5))), MOST_VEINS);
    easel_coat(
        easel,
        (Coat){.tone = crust ? TONE_SHADE : TONE_LIGHT, .blend = 0.25 * magma->size, .bare = true});
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t seed = hash_mix(magma->seed, 2 * i + crust);
        const double life =
            shaper_phase(magma->shaper, chance(seed, 0, 3, 5), chance(seed, 1, 0, 1));
        const Vec2 middle = {box.low.x + size.x * chance_spaced(magma->seed + crust, i) +
                                 magma->size * (life - 0.5) * chance(seed, 2, -1, 1),
                             box.low.y + size.y * (i + 0.5) / count +
                                 0.6 * magma->size * (life - 0.5)};
        const double length = magma->size * chance(seed, 3, 2, 4.5),
                     slope = chance(seed, 4, -0.22, 0.22);
        const double radius = magma->size * (crust ? 0.17 : 0.075) * life_swell(life, 0.3, 0.3);
        for (uint32_t k = 0; k <= VEIN_KNOTS && middle.y < magma->top + length; k++) {
            const double share = (double)k / VEIN_KNOTS, x = length * (share - 0.5);
            const double y =
                slope * x + 0.17 * magma->size * chance_noise(seed, 3 * share + life, 64);
            add_knot(easel, magma, vec2_add(middle, vec2(x, y)), radius * 4 * share * (1 - share));
        }
        easel_stroke(easel, STROKE_STRAND, 0);
    }
}

// From above, plates of crust drift on the top layer's face.
static void add_skin(Easel *easel, const Magma *magma) {
    const Contents *contents = magma->contents;
    const Vec2 chord = magma->chords[CHORDS];
    const double count =
        maths_clamp(round(1.3 * box_size(contents->box).x / magma->size), 4, MOST_VEINS);
    easel_coat(easel, (Coat){.tone = TONE_OWN, .blend = 0.2 * magma->size, .bare = true});
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t seed = hash_mix(magma->seed, 2000 + i);
        const double life =
            shaper_phase(magma->shaper, chance(seed, 0, 3, 5), chance(seed, 1, 0, 1));
        const double middle = maths_lerp(chord.x, chord.y, (i + 0.5) / count) +
                              magma->size * (life - 0.5) * chance(seed, 2, -1, 1);
        const double front = 1.6 * chance_spaced(magma->seed + 2, i) - 0.8;
        const double length = magma->size * chance(seed, 3, 1.6, 3.4);
        for (uint32_t k = 0; k <= VEIN_KNOTS; k++) {
            const double share = (double)k / VEIN_KNOTS;
            const double x = maths_clamp(middle + length * (share - 0.5), chord.x, chord.y);
            const Vec2 at = {x, contents_top(contents, magma->layer, x)};
            const Vec2 seen = surface_point(contents, at, front);
            const double shore =
                maths_min(maths_min(x - chord.x, chord.y - x),
                          vec2_distance(seen, surface_point(contents, at, front < 0 ? -1 : 1)));
            const double radius = 0.45 * magma->size * magma->shaper->pitch.sine *
                                  life_swell(life, 0.3, 0.3) * 4 * share * (1 - share) *
                                  (1 + 0.35 * chance_noise(seed, 4 * share, 64));
            easel_knot(easel, seen, maths_min(radius, 0.6 * shore));
        }
        easel_stroke(easel, STROKE_STRAND, 0);
    }
}

// Each rises for a part of its life, and if the layer is the top one, swells and bursts for the
// rest.
static void add_bubbles(const Magma *magma, Easel *within, const Liquid *liquid, Color color) {
    const Contents *contents = magma->contents;
    const Vec2 chord = magma->chords[CHORDS];
    const double rises = 0.4, deep = magma->top - magma->bottom;
    const double count =
        maths_clamp(round(box_size(contents->box).x / magma->size * (0.28 + 0.2 * liquid->bubbles)),
                    2, MOST_BUBBLES);
    easel_coat(within, (Coat){.tone = TONE_LIGHT, .bevel = magma->size, .gloss = 1, .bare = true});
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t seed = hash_mix(magma->seed, 1000 + i);
        const double life =
            shaper_phase(magma->shaper, chance(seed, 0, 1.8, 2.6), chance_spaced(magma->seed, i));
        const double radius = maths_min(magma->size * chance(seed, 1, 0.75, 1.35),
                                        maths_min(0.8 * deep, 0.2 * (chord.y - chord.x)));
        const double x = maths_lerp(chord.x + 1.4 * radius, chord.y - 1.4 * radius,
                                    (i + chance(seed, 2, 0.2, 0.8)) / count);
        const Vec2 at = {x, contents_top(contents, magma->layer, x)};
        const double risen = life_between(0, rises + 0.08, life);
        add_knot(within, magma, vec2(x, at.y - maths_min(0.8 * deep, 6 * radius) * (1 - risen)),
                 0.55 * radius * sqrt(risen));
        easel_stroke(within, STROKE_STRAND, 0);
        const double headroom = contents->box.high.y - at.y;
        if (magma->layer + 1 < contents->layer_count || life < rises || !(radius > 0)) {
            continue;
        }
        const Vec2 walls = contents_chord(contents, at.y + maths_min(radius, 0.9 * headroom));
        if (x < walls.x || x > walls.y) {
            continue;
        }
        Easel easel = easel_for(magma->shaper, liquid, 1);
        easel.room = (Box){{walls.x - x, -HUGE_VAL},
                           {walls.y - x, contents->profile->shape->closed ? headroom : HUGE_VAL}};
        part_bubble(&easel,
                    (Ground){.origin = {0, -0.12 * radius},
                             .radius = radius,
                             .height = 3 * radius,
                             .tilt = magma->shaper->pitch.sine,
                             .size = 1.9 * radius},
                    seed, 0.3, life_between(rises, 1, life));
        Pose pose = stirring_pose(magma->shaper, contents, at);
        pose.origin =
            contents->glass.view ? surface_point(contents, at, i % 2 ? 0.4 : -0.3) : pose.origin;
        easel_finish(&easel, magma->shaper, PASS_LIQUID,
                     (EffectShape){.pose = pose, .unit = 1, .color = color});
    }
}

void stirring_boil(const Shaper *shaper, const Contents *contents) {
    for (uint32_t layer = 0; layer < contents->layer_count; layer++) {
        const FrameLayer *state = &contents->layers[layer];
        const Liquid *liquid = &shaper->scene->liquids.items[state->liquid];
        const Vec2 range = contents_range(contents, layer);
        if (!liquid_is_molten(liquid) || state->hidden > 0 || !(range.x > range.y)) {
            continue;
        }
        Magma magma = {shaper,
                       contents,
                       layer,
                       hash_mix(hash_mix(shaper->scene->seed, contents->vessel), layer),
                       0.36 * sqrt(contents->profile->size),
                       range.x,
                       range.y,
                       {{0, 0}}};
        for (uint32_t i = 0; i <= CHORDS; i++) {
            magma.chords[i] =
                contents_chord(contents, maths_lerp(range.y, range.x,
                                                    maths_clamp((double)i / CHORDS, 0.01, 0.99)));
        }
        const EffectShape shape = {.pose = {.cosine = 1}, .unit = 1, .color = state->color};
        Easel within = easel_for(shaper, liquid, 1);
        if (contents->glass.view && layer + 1 == contents->layer_count) {
            add_skin(&within, &magma);
            easel_finish(&within, shaper, PASS_LIQUID, shape);
        }
        add_veins(&within, &magma, true);
        add_veins(&within, &magma, false);

        if (liquid->bubbles > 0) {
            add_bubbles(&magma, &within, liquid, state->color);
        }
        easel_finish(&within, shaper, PASS_LIQUID, shape);
    }
}
