// Where a body or a stream hits level liquid: a crown and rings, and whitewater under a wide
// stream.
#include "draw/shape/effect/crown.h"
#include "draw/shape/effect/stirring.h"

// Seconds for which whitewater lasts.
static const double CHURN_LIFE = 0.5;
// cm/s: from the speed that throws nothing to that which throws a whole crown.
static const double GENTLE = 40, HARD = 150;
// A running stream makes so many impacts a second, and this share of them throws a small crown.
static const double IMPACT_RATE = 30, THROWING_SHARE = 0.12;

static bool share_a_source(const Splash *a, const Splash *b) {
    const double narrow = maths_min(a->impact->width, b->impact->width);
    const double wide = maths_max(a->impact->width, b->impact->width);
    return fabs(a->at.x - b->at.x) < 3 * wide && wide < 3 * narrow;
}

bool splash_has_neighbour(const Contents *contents, const Splash *splash, Interval earlier) {
    for (size_t i = 0; i < contents->splashes.count; i++) {
        const Splash *other = &contents->splashes.items[i];
        const double gap = other->age - splash->age;
        if (gap > earlier.low && gap < earlier.high && share_a_source(splash, other)) {
            return true;
        }
    }
    return false;
}

bool splash_is_fresh(const Contents *contents, size_t index) {
    const Splash *splash = &contents->splashes.items[index];
    return splash->age < FRAME_IMPACT_LIFE - STIRRING_PAUSE &&
           !splash_has_neighbour(contents, splash, (Interval){0, STIRRING_PAUSE});
}

static Vec2 surface_at(const Contents *contents, double x) {
    return vec2(x, contents_top(contents, contents->layer_count - 1, x));
}

// Between the walls that stand from `at` up to `height` above it, and about `at`.
static Box room_above(const Contents *contents, Vec2 at, double height) {
    const double top = maths_min(at.y + height, maths_min(contents->brim, contents->box.high.y));
    const Vec2 low = contents_chord(contents, at.y);
    const Vec2 high = contents_chord(contents, maths_lerp(at.y, top, 0.9));
    const bool shut = contents->brim > contents->box.high.y + 1e-6;
    return (Box){{maths_max(low.x, high.x) - at.x, -HUGE_VAL},
                 {maths_min(low.y, high.y) - at.x, shut ? contents->box.high.y - at.y : HUGE_VAL}};
}

static void add_crown(const Shaper *shaper, const Contents *contents, const Splash *splash,
                      bool fresh, bool far) {
    const FrameImpact *impact = splash->impact;
    const FrameLayer *top = &contents->layers[contents->layer_count - 1];
    Easel easel = easel_for(shaper, &shaper->scene->liquids.items[top->liquid], 1);
    const double thickest =
        maths_max(easel.thick, liquid_thickness(&shaper->scene->liquids.items[impact->liquid]));
    const Vec2 at = surface_at(contents, splash->at.x);
    const double force = maths_smoothstep(GENTLE, HARD, impact->speed * (1 - 0.7 * thickest));
    // It cannot throw up more liquid than lay under it.
    const double deep =
        maths_smoothstep(0, 0.7 * impact->width, splash->at.y - contents->box.low.y);
    const double thrown = force * deep * (1 - impact->faded) *
                          (fresh ? 1 : 0.55 * stirring_wide(shaper, impact->width));
    const bool is_followed = splash_has_neighbour(contents, splash, (Interval){-STIRRING_PAUSE, 0});
    const double foot = 0.6 * impact->width,
                 beyond = sqrt(impact->width) * (1 + impact->speed / 130) * thrown;
    const double lasts = maths_clamp(
        0.3 + 0.16 * sqrt(impact->width * impact->speed / HARD) * (1 + fresh), 0.3, 1.2);
    const double height = 1.5 * beyond * stirring_shown(shaper, beyond), life = splash->age / lasts;
    if (!(life < 1 && height > 0)) {
        return;
    }
    easel.room = room_above(contents, at, height);
    const double radius =
        maths_min(foot + 1.3 * beyond, maths_max(easel.room.high.x, -easel.room.low.x));
    if (!(radius > foot)) {
        return;
    }
    const Cavity *cavity = &contents->profile->shape->cavity;
    const double roundness = cavity->form == FORM_SLAB ? maths_min(cavity->depth / 2 / foot, 1) : 1;
    // A small one has few, fat fingers, or it would be a bundle of twigs.
    const double across = maths_min(height, 1.5 * radius);
    const double small = easel.block > 0 ? 0 : maths_smoothstep(70, 25, across / shaper->pixel);
    const Ground ground = {.radius = radius,
                           .height = height * shaper->pitch.cosine,
                           .tilt = roundness * shaper->pitch.sine,
                           .size = (1.1 + 0.6 * small) * across};
    const Crown crown = {.ground = ground,
                         .seed = impact->id,
                         .fingers = fresh && easel_detail(&easel, ground.size / 30) == 1
                                        ? 13 - (uint32_t)(6 * small)
                                        : 7,
                         .foot = foot / radius,
                         .flare = 0.7 * (1 - foot / radius),
                         .curl = 0.65,
                         .tall = 0.75,
                         .arc = 1,
                         .drops = fresh ? 2 - small : 1,
                         .whole = !fresh || (is_followed && small > 0.5),
                         .life = life};
    if (!far && fresh && splash->age > STIRRING_PAUSE && !is_followed) {
        crown_add_rebound(&easel, &crown, 0.7 * life_between(0.4, 0.6, lasts));
    }
    crown_add_half(&easel, &crown, far);
    if (fresh && easel.frothy > 0.5) {
        crown_add_collar(&easel, &crown, 0.07, far);
    }
    easel_finish(&easel, shaper, PASS_LIQUID,
                 (EffectShape){.pose = stirring_pose(shaper, contents, at),
                               .unit = 1,
                               // From above it rises from the surface, which is paler.
                               .color = tone_tint(
                                   layer_color(top),
                                   contents->glass.view ? 0.5 * shaper->style->band.tint : 0)});
}

// The recent impacts of one stream, each by its weight, so that whitewater swells and dies with it.
typedef struct Churn {
    const Splash *newest;
    double weight, x, width;
} Churn;

static void add_whitewater(const Shaper *shaper, const Contents *contents, Churn churn, bool far) {
    const FrameImpact *impact = churn.newest->impact;
    const double width = churn.width / churn.weight;
    const Vec2 at = surface_at(contents, churn.x / churn.weight);
    stirring_whitewater(shaper,
                        (Whitewater){.pose = stirring_pose(shaper, contents, at),
                                     .room = room_above(contents, at, width),
                                     .liquid = &shaper->scene->liquids.items[impact->liquid],
                                     .color = impact->color,
                                     .seed = hash_mix(shaper->scene->seed, contents->vessel),
                                     .tilt = shaper->pitch.sine,
                                     .width = width,
                                     .speed = impact->speed,
                                     .strength = maths_smoothstep(0, 0.8, churn.weight)},
                        far);
}

void stirring_impacts(const Shaper *shaper, const Contents *contents, bool far) {
    SCOPED ARRAY(Churn) churns = {0};
    for (size_t i = contents->splashes.count; i-- > 0;) {
        const Splash *splash = &contents->splashes.items[i];
        const bool fresh = splash_is_fresh(contents, i);
        if (fresh || chance(splash->impact->id, 20, 0, 1) < THROWING_SHARE) {
            add_crown(shaper, contents, splash, fresh, far);
        }
        const double weight = (1 - splash->impact->faded) *
                              life_swell(splash->age / CHURN_LIFE, 0.25, 0.75) /
                              (IMPACT_RATE * CHURN_LIFE / 2);
        if (fresh || !(weight > 0)) {
            continue;
        }
        size_t k = 0;
        while (k < churns.count && !share_a_source(churns.items[k].newest, splash)) {
            k++;
        }
        if (k == churns.count) {
            ARRAY_PUSH(&churns, (Churn){.newest = splash});
        }
        churns.items[k].weight += weight;
        churns.items[k].x += weight * splash->at.x;
        churns.items[k].width += weight * splash->impact->width;
    }
    for (size_t i = 0; i < churns.count; i++) {
        add_whitewater(shaper, contents, churns.items[i], far);
    }
}
