// The rings that spread over level liquid from where it is hit, as far as its walls.
#include "draw/shape/above/glass_view.h"
#include "draw/shape/effect/stirring.h"

// In seconds: how long a ring lasts, and how often a running stream sends one out.
static const double RING_LIFE = 0.95, RING_PERIOD = 0.2;
// A single blow sends out so many, each this many seconds behind the last.
enum { BLOW_RINGS = 3 };
static const double RING_LAG = 0.14;

enum { SOUNDINGS = 24 };

// The plan of a surface.
typedef struct SurfacePlan {
    Vec2 chord;
    double squares[SOUNDINGS + 1]; // of its half-depth, evenly along that
} SurfacePlan;

static SurfacePlan shore_of(const Contents *contents) {
    const uint32_t top = contents->layer_count - 1;
    const Mould mould =
        glass_above_mould(contents->glass, pose_to_world(contents->level, contents->pose.origin));
    const Box box = contents->box;
    // Slosh lifts its ends to where the vessel may be wider or narrower.
    SurfacePlan shore = {
        .chord = {contents_chord(contents, contents_top(contents, top, box.low.x)).x,
                  contents_chord(contents, contents_top(contents, top, box.high.x)).y}};
    for (int32_t i = 0; i <= SOUNDINGS; i++) {
        const double x =
            maths_lerp(shore.chord.x, shore.chord.y, (i + 0.001) / (SOUNDINGS + 0.002));
        const Vec2 at = pose_to_world(contents->level, vec2(x, contents_top(contents, top, x)));
        const bool wet = mould.cavity.form == FORM_ROUND ||
                         outline_contains(mould.cavity.inside, pose_to_own(mould.pose, at));
        const double half = wet ? mould_half_depth(&mould, at) : 0;
        shore.squares[i] = half * half;
    }
    return shore;
}

// How far a point of the surface, `z` in front of the middle plane or behind it, shows from the
// wall.
static double shore_distance(const SurfacePlan *shore, Pitch pitch, double x, double z) {
    const double place =
        SOUNDINGS *
        maths_clamp((x - shore->chord.x) / maths_max(shore->chord.y - shore->chord.x, 1e-9), 0, 1);
    const size_t i = (size_t)maths_min(place, SOUNDINGS - 1);
    const double half =
        sqrt(maths_lerp(shore->squares[i], shore->squares[i + 1], place - (double)i));
    return maths_min(maths_min(x - shore->chord.x, shore->chord.y - x),
                     pitch.sine * (half - fabs(z)));
}

static void add_ring(Easel *easel, const Contents *contents, const SurfacePlan *shore, Pitch pitch,
                     double middle, Ring ring) {
    // Its knots are found on a plan of the surface, and then laid on the waves.
    const Ground seen = {.radius = 1, .tilt = pitch.sine, .size = 1};
    for (uint32_t i = 0; i <= RING_KNOTS && ring.life > 0 && ring.life < 1; i++) {
        const EffectKnot knot = ring_knot(easel, seen, ring, (double)i / RING_KNOTS);
        const double x = middle + knot.at.x, z = -knot.at.y / seen.tilt;
        const Vec2 at = {x, contents_top(contents, contents->layer_count - 1, x)};
        easel_knot(easel, pitch_project(pitch, pose_to_world(contents->level, at), z),
                   maths_min(knot.radius, 0.7 * shore_distance(shore, pitch, x, z)));
    }
    easel_stroke(easel, STROKE_STRAND, 0);
}

// Whether it is the first that its stream makes in a period. A loop has a whole number of them.
static bool starts_period(const Shaper *shaper, const Contents *contents, const Splash *splash,
                          double period) {
    const double loop = shaper->frame->loop;
    period = loop > 0 ? loop / maths_max(round(loop / period), 1) : period;
    // A little late, so that rounding does not decide for an impact that is on the beat.
    const double into = period * cycle_of(splash->impact->time / period + 1e-6);
    return !splash_has_neighbour(contents, splash, (Interval){0, into});
}

void stirring_rings(const Shaper *shaper, const Contents *contents) {
    // From the side, the surface itself shows them as waves.
    if (!contents->glass.view || !(shaper->pitch.sine > 0) || contents->splashes.count == 0) {
        return;
    }
    const FrameLayer *top = &contents->layers[contents->layer_count - 1];
    const double size = contents->profile->size;
    // In a small picture they would fill the surface.
    const double period = RING_PERIOD * maths_clamp(130 * shaper->pixel / size, 1, 2.2);
    const SurfacePlan shore = shore_of(contents);
    Easel easel = easel_for(shaper, &shaper->scene->liquids.items[top->liquid], 1);
    easel_coat(&easel, (Coat){.tone = easel.block > 0 ? TONE_FROTH : 1.6 - 0.3 * easel.thick,
                              .bare = true});
    for (size_t i = 0; i < contents->splashes.count; i++) {
        const Splash *splash = &contents->splashes.items[i];
        const FrameImpact *impact = splash->impact;
        const uint32_t count = splash_is_fresh(contents, i)
                                   ? BLOW_RINGS - (easel.block > 0)
                                   : starts_period(shaper, contents, splash, period);
        // A gentle stream's do not get far.
        const double from = 1.05 * impact->width,
                     reach =
                         maths_min(maths_max(0.52 * size - from, 0.2 * size), 4 * splash->reach);
        for (uint32_t k = 0; k < count; k++) {
            add_ring(
                &easel, contents, &shore, shaper->pitch, splash->at.x,
                (Ring){hash_mix(impact->id, k),
                       {from, from + reach * (1 - 0.25 * k)},
                       maths_max(0.036 * sqrt(size), 0.6 * shaper->pixel) * (1 - impact->faded),
                       life_between(k * RING_LAG, RING_LIFE, splash->age)});
        }
    }
    easel_finish(&easel, shaper, PASS_LIQUID,
                 (EffectShape){.pose = {.cosine = 1}, .unit = 1, .color = layer_color(top)});
}
