#include "draw/shape/vessel/bubbles.h"

#include "draw/shape/above/surface.h"
#include "draw/shape/effect/easel.h"
#include "draw/tones.h"

enum { FIZZ_TRAINS = 13, FIZZ_IN_TRAIN = 5, FOAM_EACH = 3 };

static const double PLUNGE_LIFE = 0.85, DROPLET_LIFE = 0.34, FOAM_LIFE = FRAME_IMPACT_LIFE;

static double surface_at(const Contents *contents, double x) {
    return contents_top(contents, contents->layer_count - 1, x);
}

// From above, a speck is `share` of the way from the middle plane to the front.
static Vec2 placed(const Contents *contents, Vec2 at, double share) {
    return contents->glass.view ? surface_point(contents, at, share) : at;
}

static double bubble_size(const Contents *contents) {
    return 0.03 * sqrt(contents->profile->size);
}

// Most are fine, and a few are large enough to show as bubbles.
static double fizz_size(const Shaper *shaper, uint64_t seed, uint32_t index) {
    const double size = chance(seed, 70 + index, 0, 1), square = size * size;
    return 0.5 + 0.5 * size + (shaper->style->pixelated ? 0 : 1.3 * square * square * square);
}

// Trains of bubbles rise from fixed spots in the glass.
static void add_fizz(const Shaper *shaper, const Contents *contents, uint32_t layer, double amount,
                     SpeckList *out) {
    // An orb or a bar may fill any way up, so its spots are at the bottom of its liquid.
    const bool closed = contents->profile->shape->closed;
    const Box own = closed ? contents->box : contents->profile->shape->bounds;
    const Pose pose = closed ? (Pose){.cosine = 1} : contents->pose;
    // The few bubbles of pixel art must not spend their lives above the liquid.
    const double height =
        shaper->style->pixelated
            ? maths_max(contents_range(contents, layer).x - contents->box.low.y, 0)
            : box_size(own).y;
    const double floor_y = contents_range(contents, layer).y;
    const double tall = maths_min(1 + 0.5 * height / contents->profile->size, 2.5);
    // Bubbles that are enlarged to whole pixels are fewer, and cover as much.
    const double size =
        maths_max(bubble_size(contents), shaper->style->pixelated ? 0.6 * shaper->pixel : 0);
    amount *= bubble_size(contents) / size;
    const uint32_t in_train =
        (uint32_t)ceil(FIZZ_IN_TRAIN * tall * maths_max(bubble_size(contents) / size, 0.3));
    const double spacing = size > bubble_size(contents) ? in_train : FIZZ_IN_TRAIN * tall;
    for (uint32_t train = 0; train < FIZZ_TRAINS * amount; train++) {
        const uint64_t seed = hash_mix(hash_mix(shaper->scene->seed, contents->vessel), train);
        const double across =
            (train + (size > bubble_size(contents))) * 0.6180339887 + chance(seed, 0, 0, 0.08);
        const Vec2 spot = pose_to_world(
            pose, vec2(maths_lerp(own.low.x, own.high.x, 0.1 + 0.8 * (across - floor(across))),
                       own.low.y + chance(seed, 1, 0, 0.15) * height));
        for (uint32_t i = 0; i < in_train; i++) {
            const double offset = (i + chance(seed, 10 + i, 0, 0.8)) / spacing;
            const double life = shaper_phase(shaper, tall * chance(seed, 2, 1.1, 1.9), offset);
            const double sway = maths_sin(life * 9 + chance(seed, 40 + i, 0, MATHS_TAU));
            const Vec2 at = vec2(spot.x + 1.1 * bubble_size(contents) * life * sway,
                                 spot.y + height * life * (0.45 + 0.55 * life));
            const double under =
                maths_min(contents_top(contents, layer, at.x) - at.y, at.y - floor_y);
            const double radius =
                size * fizz_size(shaper, seed, i) * (0.5 + 0.6 * life) *
                life_swell(life, 0.1, 0.05) *
                maths_smoothstep(0, 2 * size,
                                 under - (shaper->style->pixelated ? shaper->pixel / 2 : 0));
            if (radius > 0) {
                ARRAY_PUSH(out,
                           (Speck){placed(contents, at, 1), radius, contents->layers[layer].color});
            }
        }
    }
}

// Air that a stream drags under.
static void add_plunge(const Contents *contents, const Splash *splash, SpeckList *out) {
    const uint64_t seed = hash_mix(splash->impact->id, 1);
    const double life = splash->age / (PLUNGE_LIFE * chance(seed, 0, 0.55, 1));
    if (life >= 1) {
        return;
    }
    const double x = splash->at.x + splash->reach * chance(seed, 1, -1.5, 1.5) * sqrt(life);
    const double surface = surface_at(contents, x);
    const double deepest =
        maths_min(splash->reach * chance(seed, 2, 0.7, 2.6), 0.8 * (surface - contents->box.low.y));
    const double depth = deepest * 2.6 * sqrt(life) * (1 - life);
    const double radius = bubble_size(contents) * chance(seed, 3, 0.7, 2) * sqrt(splash->reach) /
                          sqrt(0.45 * sqrt(contents->profile->size)) *
                          maths_smoothstep(1, 4, deepest / bubble_size(contents));
    ARRAY_PUSH(out, (Speck){placed(contents, vec2(x, surface - depth), 1),
                            radius * life_swell(life, 0.1, 0.2), splash->impact->color});
}

// Air that has come in through an opening. It swells there, and then sways up.
static void add_air(const Shaper *shaper, const Contents *contents, const FrameBubble *bubble,
                    SpeckList *out) {
    const double age = shaper->frame->time - bubble->time;
    if (bubble->vessel != contents->vessel || age < 0 ||
        contents_part_near(shaper->frame, contents->vessel, bubble->at) != contents->part) {
        return;
    }
    const uint64_t seed = hash_bytes(bubble->vessel, &bubble->time, sizeof bubble->time);
    const double risen = bubble->speed * age * age / (age + 0.08);
    const double stray = (seed & 1 ? 1 : -1) * chance(seed, 0, 0.8, 2.4) +
                         0.4 * maths_sin(risen / (2 * bubble->radius));
    Vec2 at = pose_to_world(contents->pose, bubble->at);
    at.x += bubble->radius * stray * risen / (risen + 2 * bubble->radius);
    at.y += risen;
    const Vec2 chord = contents_chord(contents, at.y);
    const double radius =
        maths_min(bubble->radius * chance(seed, 1, 0.8, 1.15), 0.4 * (chord.y - chord.x));
    at.x = maths_clamp(at.x, chord.x + radius, chord.y - radius);
    uint32_t layer = 0;
    while (layer + 1 < contents->layer_count && contents_top(contents, layer, at.x) < at.y) {
        layer++;
    }
    const double under = surface_at(contents, at.x) - at.y;
    if (under > 0 && radius > 0) {
        ARRAY_PUSH(out, (Speck){placed(contents, at, 0),
                                radius * maths_smoothstep(-0.03, 0.06, age) *
                                    maths_smoothstep(-radius, radius, under),
                                contents->layers[layer].color});
    }
}

static Specks keep(const Shaper *shaper, SpeckList *list) {
    const Specks specks = {SHAPE_ARRAY(shaper, list->items, list->count), list->count};
    ARRAY_FREE(list);
    return specks;
}

Specks bubbles_in_liquid(const Shaper *shaper, const Contents *contents, bool decorated) {
    SpeckList list = {0};
    for (size_t i = 0; i < shaper->frame->bubbles.count; i++) {
        add_air(shaper, contents, &shaper->frame->bubbles.items[i], &list);
    }
    for (uint32_t layer = 0; layer < contents->layer_count && decorated; layer++) {
        const FrameLayer *state = &contents->layers[layer];
        const Liquid *liquid = &shaper->scene->liquids.items[state->liquid];
        const double amount = liquid_is_molten(liquid) ? 0 : liquid->bubbles; // that boils instead
        if (amount > 0 && state->hidden < 1) {
            add_fizz(shaper, contents, layer, amount, &list);
        }
    }
    for (size_t i = 0; i < contents->splashes.count; i++) {
        add_plunge(contents, &contents->splashes.items[i], &list);
    }
    return keep(shaper, &list);
}

static double within_walls(double x, Vec2 walls, double radius) {
    const double inset = maths_min(radius, (walls.y - walls.x) / 2);
    return maths_clamp(x, walls.x + inset, walls.y - inset);
}

// Slower than real ones, which would be gone within a frame or two.
static void add_droplet(const Contents *contents, const Splash *splash, Vec2 walls,
                        SpeckList *out) {
    const uint64_t seed = hash_mix(splash->impact->id, 2);
    const double life = splash->age / (DROPLET_LIFE * chance(seed, 0, 0.65, 1));
    if (life >= 1) {
        return;
    }
    const double side = chance(seed, 1, 0, 1) < 0.5 ? -1 : 1;
    const double flown =
        splash->impact->width / 2 + splash->reach * chance(seed, 2, 0.5, 1.6) * life;
    const double x = within_walls(splash->at.x + side * flown, walls, 0.15 * splash->reach);
    const double surface = surface_at(contents, x);
    const double height =
        maths_min(splash->reach * chance(seed, 3, 0.5, 1.7), 0.8 * (contents->brim - surface));
    const double radius = maths_min(splash->reach * chance(seed, 4, 0.06, 0.15), 0.25 * height);
    if (radius > 0) {
        ARRAY_PUSH(out, (Speck){placed(contents, vec2(x, surface + height * 4 * life * (1 - life)),
                                       life * chance(seed, 5, -0.6, 0.6)),
                                radius * life_swell(life, 0.12, 0.3),
                                tone_tint(splash->impact->color, 0.3)});
    }
}

static void add_foam(const Shaper *shaper, const Contents *contents, const Splash *splash,
                     Vec2 walls, SpeckList *out) {
    const double amount = shaper->scene->liquids.items[splash->impact->liquid].foam;
    const Color color = tone_tint(splash->impact->color, 0.82);
    for (uint32_t i = 0; i < FOAM_EACH && amount > 0; i++) {
        const uint64_t seed = hash_mix(splash->impact->id, 3 + i);
        const double life = splash->age / (FOAM_LIFE * chance(seed, 0, 0.5, 1));
        if (life >= 1) {
            continue;
        }
        const double spread = 0.5 * contents->profile->size * life * (2 - life);
        const double x =
            within_walls(splash->at.x + chance(seed, 1, -1, 1) * (splash->impact->width + spread),
                         walls, 3 * bubble_size(contents));
        const double surface = surface_at(contents, x);
        const double radius =
            maths_min(bubble_size(contents) * chance(seed, 2, 1.2, 2.8) * sqrt(amount),
                      0.3 * (surface - contents->box.low.y)) *
            life_swell(life, 0.08, 0.55) * (1 - splash->impact->faded);
        const double y =
            maths_min(surface + chance(seed, 3, -1.3, 0.5) * radius, contents->brim - radius);
        ARRAY_PUSH(out,
                   (Speck){placed(contents, vec2(x, y), sqrt(life) * chance(seed, 4, -0.9, 0.9)),
                           radius, color_fade(color, 0.9)});
    }
}

Specks bubbles_spray(const Shaper *shaper, const Contents *contents) {
    SpeckList list = {0};
    const double level = contents_range(contents, contents->layer_count - 1).x;
    const Vec2 walls = contents->splashes.count > 0
                           ? contents_chord(contents, maths_min(level, contents->brim) - 1e-6)
                           : vec2(0, 0);
    for (size_t i = 0; i < contents->splashes.count; i++) {
        add_foam(shaper, contents, &contents->splashes.items[i], walls, &list);
        add_droplet(contents, &contents->splashes.items[i], walls, &list);
    }
    return keep(shaper, &list);
}
