#include "draw/shape/above/surface.h"

#include "base/hash.h"
#include "draw/shape/above/glass_view.h"

enum { RIPPLE_PIECES = 40 };

// In seconds; and the share of a running stream's impacts that each send out a ring.
static const double RIPPLE_LIFE = 0.95, RIPPLE_SHARE = 0.24;

Vec2 surface_point(const Contents *contents, Vec2 at, double share) {
    const Mould mould =
        glass_above_mould(contents->glass, pose_to_world(contents->level, contents->pose.origin));
    at = pose_to_world(contents->level, at);
    return pitch_project(mould.pitch, at, share != 0 ? share * mould_half_depth(&mould, at) : 0);
}

Ripples surface_ripples(const Shaper *shaper, const Contents *contents) {
    ARRAY(Ripple) ripples = {0};
    const double size = contents->profile->size;
    // In a small picture they would fill the surface.
    const double share = RIPPLE_SHARE * maths_min(size / (70 * shaper->pixel), 1);
    for (size_t i = 0; i < contents->splashes.count; i++) {
        const Splash *splash = &contents->splashes.items[i];
        const double life = splash->age / RIPPLE_LIFE;
        const bool first = i == 0 || splash[-1].age - splash->age > 0.15;
        if (life >= 1 || !(first || hash_unit(hash_mix(splash->impact->id, 9)) < share)) {
            continue;
        }
        // They slow as they spread, and a gentle stream's do not get far.
        const double reach = maths_min(0.56 * size, 4 * splash->reach);
        const double radius = 0.8 * splash->impact->width + reach * life * (1.5 - 0.5 * life);
        Vec2 points[RIPPLE_PIECES];
        for (int32_t k = 0; k < RIPPLE_PIECES; k++) {
            const Pose turn = pose_make(splash->at, 360.0 * k / RIPPLE_PIECES);
            const double x = splash->at.x + radius * turn.cosine;
            const Vec2 at = vec2(x, contents_top(contents, contents->layer_count - 1, x));
            points[k] = pitch_project(shaper->pitch, pose_to_world(contents->level, at),
                                      radius * turn.sine);
        }
        const double strength =
            (1 - life) * maths_smoothstep(0, 0.08, life) * (1 - splash->impact->faded);
        ARRAY_PUSH(&ripples,
                   (Ripple){shaper_outline(shaper, (Outline){points, RIPPLE_PIECES}), strength});
    }
    const Ripples kept = {SHAPE_ARRAY(shaper, ripples.items, ripples.count), ripples.count};
    ARRAY_FREE(&ripples);
    return kept;
}
