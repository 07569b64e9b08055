#include "draw/shape/particles/sparkle.h"

#include "draw/shape/effect/easel.h"
#include "draw/shape/particles/light.h"
#include "draw/tones.h"

// What each of a particle's random numbers decides.
enum { PICK_BUBBLE = 8, PICK_FIZZ, PICK_FROTH, PICK_GRAIN, PICK_SIZE, PICK_WHEN, PICK_SIDE };

// Picks particles about `apart` from each other, however many there are.
static bool is_picked(const Cloud *cloud, size_t index, uint32_t purpose, double apart,
                      double most) {
    return cloud_random(cloud, index, purpose) < maths_min(cloud->area / (apart * apart), most);
}

static void add_speck(SpeckList *specks, const Shaper *shaper, Vec2 at, double radius) {
    const double least = shaper->style->pixelated ? 0.5 : 0.1;
    if (radius > least * shaper->pixel && box_contains(box_grow(shaper->view, radius), at)) {
        ARRAY_PUSH(specks, (Speck){at, radius, tone_white(1)});
    }
}

static Specks adopt(const Shaper *shaper, SpeckList list) {
    return (Specks){shaper_adopt(shaper, list.items), list.count};
}

static double sturdiness(const Cloud *cloud, size_t index) {
    return cloud_weight(cloud, index) * cloud_color(cloud, index).a *
           cloud_particle(cloud, index)->share / 255;
}

static void add_fizz(const Cloud *cloud, const Shaper *shaper, size_t index, SpeckList *specks) {
    const double age = shaper_phase(shaper, 1.4, cloud_random(cloud, index, PICK_WHEN));
    const Vec2 from = cloud->points.items[index];
    const Vec2 at =
        vec2_along(from, cloud->frame->up, maths_min(40 * shaper->line, SOLIDS_REACH) * age);
    const double radius =
        cloud_weight(cloud, index) * shaper->line * (0.9 + cloud_random(cloud, index, PICK_SIZE));
    if (!solids_cast(&cloud->lattice.solids, from, at).face) {
        add_speck(specks, shaper, at,
                  radius * sqrt(4 * age * (1 - age)) *
                      maths_smoothstep(0.6, 0.9, cloud_density(cloud, at)));
    }
}

Specks sparkle_bubbles(const Cloud *cloud, const Shaper *shaper) {
    SpeckList specks = {0};
    for (size_t i = 0; i < cloud->points.count; i++) {
        const double fizz = cloud_liquid(cloud, i)->bubbles;
        if (fizz > 0 && !liquid_is_molten(cloud_liquid(cloud, i)) &&
            is_picked(cloud, i, PICK_FIZZ, 15 * shaper->line / sqrt(fizz), 0.3)) {
            add_fizz(cloud, shaper, i, &specks);
        }
        if (cloud_particle(cloud, i)->foam == 0 ||
            !is_picked(cloud, i, PICK_BUBBLE, 12 * shaper->line, 0.07)) {
            continue;
        }
        const Vec2 at = cloud->points.items[i];
        const double size = cloud_random(cloud, i, PICK_SIZE);
        const double needs = 0.05 + 0.45 * cloud_random(cloud, i, PICK_WHEN);
        add_speck(&specks, shaper, at,
                  cloud_weight(cloud, i) * shaper->line * (1.2 + 2.6 * size * size * size) *
                      maths_smoothstep(needs, needs + 0.2, light_foam(cloud, i)) *
                      maths_smoothstep(0.65, 0.9, cloud_density(cloud, at)));
    }
    return adopt(shaper, specks);
}

Specks sparkle_foam(const Cloud *cloud, const Shaper *shaper) {
    SpeckList specks = {0};
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud_particle(cloud, i)->foam == 0 ||
            !is_picked(cloud, i, PICK_FROTH, 3 * shaper->line, 0.6)) {
            continue;
        }
        const double needs = 0.15 + 0.5 * cloud_random(cloud, i, PICK_WHEN);
        const double shown =
            maths_smoothstep(needs, needs + 0.3, light_foam(cloud, i)) * sturdiness(cloud, i);
        if (shown == 0) {
            continue;
        }
        const Vec2 at = cloud->points.items[i];
        const double density = cloud_density(cloud, at), size = cloud_random(cloud, i, PICK_SIZE);
        const double afloat =
            maths_smoothstep(0.25, 0.45, density) * maths_smoothstep(0.85, 0.6, density);
        add_speck(&specks, shaper, at, shaper->line * (0.9 + 1.3 * size * size) * shown * afloat);

        const Pose side = pose_make(at, 360 * cloud_random(cloud, i, PICK_SIDE));
        const Vec2 beside = pose_to_world(side, vec2((1 + 2 * size) * shown, 0));
        if (density < 0.3 && !solids_cast(&cloud->lattice.solids, at, beside).face) {
            add_speck(&specks, shaper, beside,
                      0.6 * shaper->line * shown * maths_smoothstep(0.3, 0.15, density));
        }
    }
    return adopt(shaper, specks);
}

Specks sparkle_grains(const Cloud *cloud, const Shaper *shaper) {
    static const Color TONES[] = {
        {0.3, 0.16, 0.02, 0.34}, {1, 1, 0.92, 0.45}, {0.4, 0.22, 0.04, 0.16}};
    const bool fine = shaper->style->shading == SHADING_SMOOTH;
    SpeckList specks = {0};
    const double apart = (fine ? 2 : shaper->style->pixelated ? 2.5 : 6) * shaper->line;

    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud_liquid(cloud, i)->material != MATERIAL_SAND ||
            !is_picked(cloud, i, PICK_GRAIN, apart, 1)) {
            continue;
        }
        const Pose side =
            pose_make(cloud->points.items[i], 360 * cloud_random(cloud, i, PICK_SIDE));
        const double size = cloud_random(cloud, i, PICK_SIZE);
        const double radius =
            maths_max(shaper->line * (0.55 + 0.5 * size), 0.22 * sqrt(cloud->area));
        ARRAY_PUSH(&specks,
                   (Speck){pose_to_world(side, vec2(0.4 * size, 0)),
                           sqrt(cloud_weight(cloud, i)) *
                               (shaper->style->pixelated ? 0.56 * shaper->pixel : radius),
                           TONES[(size_t)(cloud_random(cloud, i, PICK_WHEN) * (fine ? 3 : 2))]});
    }
    return adopt(shaper, specks);
}

Specks sparkle_glints(const Cloud *cloud, const Shaper *shaper, const Beads *beads) {
    SpeckList specks = {0};
    for (size_t i = 0; i < beads->count; i++) {
        const Bead *bead = &beads->items[i];
        const double round =
            maths_max(bead->alone, maths_smoothstep(1.8, 1.3, bead->length / bead->width));
        const double clear = maths_smoothstep(0.5, 0.35, cloud_density(cloud, bead->center));
        if (bead->width > shaper->pixel &&
            cloud_liquid(cloud, bead->point)->material != MATERIAL_SAND) {
            add_speck(&specks, shaper,
                      vec2_along(bead->center, shaper->style->light, 0.48 * bead->width),
                      0.3 * bead->width * round * clear);
        }
    }
    return adopt(shaper, specks);
}
