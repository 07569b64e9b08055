#include "draw/particles/sparkle.h"

#include "draw/palette.h"
#include "draw/particles/light.h"
#include "draw/particles/stamp.h"

// What each of a particle's random numbers decides.
enum { PICK_BUBBLE = 8, PICK_FIZZ, PICK_FROTH, PICK_GRAIN, PICK_SIZE, PICK_WHEN, PICK_SIDE };

typedef struct Speck {
    Vec2 at;
    double radius;
} Speck;

typedef ARRAY(Speck) Specks;

// Picks particles about `apart` from each other, however many there are.
static bool is_picked(const Cloud *cloud, size_t index, uint32_t purpose, double apart,
                      double most) {
    return cloud_random(cloud, index, purpose) < maths_min(cloud->area / (apart * apart), most);
}

static void add_speck(Specks *specks, const Canvas *canvas, Vec2 at, double radius) {
    const double least = canvas->style == STYLE_PIXEL ? 0.5 : 0.1;
    if (radius > least * canvas->pixel && box_contains(box_grow(canvas->view, radius), at)) {
        ARRAY_PUSH(specks, (Speck){at, radius});
    }
}

// Each one `scale` times as large, and moved by `shift` times its radius.
static void fill_specks(const Canvas *canvas, const Specks *specks, double scale, Vec2 shift,
                        Color color) {
    const Stamp stamp = stamp_begin(canvas);
    for (size_t i = 0; i < specks->count; i++) {
        const Speck speck = specks->items[i];
        stamp_ring(&stamp, vec2_along(speck.at, shift, speck.radius), 0, scale * speck.radius,
                   color);
    }
    stamp_end(&stamp);
}

static double sturdiness(const Cloud *cloud, size_t index) {
    return cloud_weight(cloud, index) * cloud_color(cloud, index).a *
           cloud_particle(cloud, index)->share / 255;
}

static void add_fizz(const Cloud *cloud, const Canvas *canvas, size_t index, Specks *specks) {
    const double age = canvas_phase(canvas, 1.4, cloud_random(cloud, index, PICK_WHEN));
    const Vec2 from = cloud->points.items[index];
    const Vec2 at =
        vec2_along(from, cloud->frame->up, maths_min(40 * canvas->line, SOLIDS_REACH) * age);
    const double radius =
        cloud_weight(cloud, index) * canvas->line * (0.9 + cloud_random(cloud, index, PICK_SIZE));
    if (!solids_cast(&cloud->lattice.solids, from, at).face) {
        add_speck(specks, canvas, at,
                  radius * sqrt(4 * age * (1 - age)) *
                      maths_smoothstep(0.6, 0.9, cloud_density(cloud, at)));
    }
}

void sparkle_bubbles(const Cloud *cloud, const Canvas *canvas) {
    Specks specks = {0};
    for (size_t i = 0; i < cloud->points.count; i++) {
        const double fizz = cloud_liquid(cloud, i)->bubbles;
        if (fizz > 0 && is_picked(cloud, i, PICK_FIZZ, 15 * canvas->line / sqrt(fizz), 0.3)) {
            add_fizz(cloud, canvas, i, &specks);
        }
        if (cloud_particle(cloud, i)->foam == 0 ||
            !is_picked(cloud, i, PICK_BUBBLE, 12 * canvas->line, 0.07)) {
            continue;
        }
        const Vec2 at = cloud->points.items[i];
        const double size = cloud_random(cloud, i, PICK_SIZE);
        const double needs = 0.05 + 0.45 * cloud_random(cloud, i, PICK_WHEN);
        add_speck(&specks, canvas, at,
                  cloud_weight(cloud, i) * canvas->line * (1.2 + 2.6 * size * size * size) *
                      maths_smoothstep(needs, needs + 0.2, light_foam(cloud, i)) *
                      maths_smoothstep(0.65, 0.9, cloud_density(cloud, at)));
    }
    if (canvas->style == STYLE_GLASS) {
        fill_specks(canvas, &specks, 1, vec2(0, 0), palette_white(0.13));
        const Stamp stamp = stamp_begin(canvas);
        for (size_t i = 0; i < specks.count; i++) {
            const Speck speck = specks.items[i];
            const double half = maths_min(0.35 * canvas->line, speck.radius / 4);
            stamp_ring(&stamp, speck.at, speck.radius - half, speck.radius + half,
                       palette_white(0.42));
        }
        stamp_end(&stamp);
        fill_specks(canvas, &specks, 0.3, vec2(-0.35, 0.35), palette_white(0.75));
    } else {
        fill_specks(canvas, &specks, canvas->style == STYLE_PIXEL ? 0.45 : 1, vec2(0, 0),
                    palette_white(0.6));
    }
    ARRAY_FREE(&specks);
}

void sparkle_foam(const Cloud *cloud, const Canvas *canvas) {
    Specks specks = {0};
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud_particle(cloud, i)->foam == 0 ||
            !is_picked(cloud, i, PICK_FROTH, 3 * canvas->line, 0.6)) {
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
        add_speck(&specks, canvas, at, canvas->line * (0.9 + 1.3 * size * size) * shown * afloat);

        const Pose side = pose_make(at, 360 * cloud_random(cloud, i, PICK_SIDE));
        const Vec2 beside = pose_to_world(side, vec2((1 + 2 * size) * shown, 0));
        if (density < 0.3 && !solids_cast(&cloud->lattice.solids, at, beside).face) {
            add_speck(&specks, canvas, beside,
                      0.6 * canvas->line * shown * maths_smoothstep(0.3, 0.15, density));
        }
    }
    fill_specks(canvas, &specks, 1, vec2(0, 0),
                palette_white(canvas->style == STYLE_GLASS ? 0.7 : 1));
    ARRAY_FREE(&specks);
}

void sparkle_grains(const Cloud *cloud, const Canvas *canvas) {
    static const Color TONES[] = {
        {0.3, 0.16, 0.02, 0.34}, {1, 1, 0.92, 0.45}, {0.4, 0.22, 0.04, 0.16}};
    const bool fine = canvas->style == STYLE_GLASS;
    const double apart = (fine ? 2 : canvas->style == STYLE_PIXEL ? 2.5 : 6) * canvas->line;
    const Stamp stamp = stamp_begin(canvas);
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud_liquid(cloud, i)->material != MATERIAL_SAND ||
            !is_picked(cloud, i, PICK_GRAIN, apart, 1)) {
            continue;
        }
        const Pose side =
            pose_make(cloud->points.items[i], 360 * cloud_random(cloud, i, PICK_SIDE));
        const double size = cloud_random(cloud, i, PICK_SIZE);
        const double radius =
            maths_max(canvas->line * (0.55 + 0.5 * size), 0.22 * sqrt(cloud->area));
        stamp_ring(&stamp, pose_to_world(side, vec2(0.4 * size, 0)), 0,
                   sqrt(cloud_weight(cloud, i)) *
                       (canvas->style == STYLE_PIXEL ? 0.56 * canvas->pixel : radius),
                   TONES[(size_t)(cloud_random(cloud, i, PICK_WHEN) * (fine ? 3 : 2))]);
    }
    stamp_end(&stamp);
}

void sparkle_drops(const Cloud *cloud, const Canvas *canvas, const Beads *beads) {
    Specks specks = {0};
    for (size_t i = 0; i < beads->count; i++) {
        const Bead *bead = &beads->items[i];
        const double round =
            maths_max(bead->alone, maths_smoothstep(1.8, 1.3, bead->length / bead->width));
        const double clear = maths_smoothstep(0.5, 0.35, cloud_density(cloud, bead->center));
        if (bead->width > canvas->pixel &&
            cloud_liquid(cloud, bead->point)->material != MATERIAL_SAND) {
            add_speck(&specks, canvas, vec2_along(bead->center, vec2(-0.3, 0.36), bead->width),
                      0.3 * bead->width * round * clear);
        }
    }
    fill_specks(canvas, &specks, 1, vec2(0, 0), palette_white(0.85));
    ARRAY_FREE(&specks);
}
