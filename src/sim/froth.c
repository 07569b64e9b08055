#include "sim/froth.h"

#include "scene/foam.h"

// The ml of foam that a ml raises at a `head` of 1, and the seconds in which it sinks to 1/e.
static const double YIELD = 0.36, SINKING = 12, FIZZ_YIELD = 2.2, FIZZ_SINKING = 1.8;
// A run is so many times as long as the foam that feeds it is deep. It creeps at no more than so
// many widths of the mouth in a second, and slows over so many seconds as it nears its end.
static const double RUN_LENGTH = 7, RUN_SPEED = 0.24, RUN_SLOWING = 1.5;

// See FrameVessel.
typedef struct FrothAmounts {
    double ml, fizz, crept;
} FrothAmounts;

struct Froth {
    double source;            // ml of liquid, each weighted by its head
    FrothAmounts now, before; // the latter when the last step began
    double crest;             // it is forgotten as the vessel empties
};

static double source_in(const World *world, size_t vessel) {
    const Layers *layers = &world->tanks[vessel].layers;
    double sum = 0;
    for (size_t i = 0; i < layers->count; i++) {
        const Portion *portion = &layers->items[i].portion;
        sum += world->scene->liquids.items[portion->liquid].head * volume_ml(portion->volume);
    }
    return sum;
}

// Where the longest run comes to rest.
static double run_length(const World *world, size_t vessel, double crest) {
    const Layers *layers = &world->tanks[vessel].layers;
    const Glassware *glass = world->scene->vessels.items[vessel].shape;
    if (layers->count == 0) {
        return 0;
    }
    const uint32_t liquid = layers->items[layers->count - 1].portion.liquid;
    const double over = foam_over_rim(glass, world->scene->liquids.items[liquid].head, crest);
    return maths_clamp(RUN_LENGTH * foam_spilt(glass, over), 0, 0.85 * box_size(glass->bounds).y);
}

static void creep(const World *world, size_t vessel, struct Froth *froth) {
    const double fastest = RUN_SPEED * shape_mouth_width(world->scene->vessels.items[vessel].shape);
    const double left = run_length(world, vessel, froth->crest) - froth->now.crept;
    const double step = world->scene->timestep * maths_min(left / RUN_SLOWING, fastest);
    froth->now.crept += maths_min(step, left);
}

void froth_start(World *world) {
    const Scene *scene = world->scene;
    for (size_t i = 0; i < scene->liquids.count && !world->froths; i++) {
        if (scene->liquids.items[i].head > 0) {
            world->froths = arena_alloc(&world->arena, scene->vessels.count, sizeof *world->froths);
        }
    }
    for (size_t i = 0; world->froths && i < scene->vessels.count; i++) {
        struct Froth *froth = &world->froths[i];
        froth->source = source_in(world, i);
        froth->now.crept = run_length(world, i, volume_ml(layers_volume(&world->tanks[i].layers)));
        froth->before = froth->now;
    }
}

void froth_end_step(World *world) {
    const double kept = world->froths ? maths_exp(-world->scene->timestep / SINKING) : 0;
    const double fizzing = world->froths ? maths_exp(-world->scene->timestep / FIZZ_SINKING) : 0;
    for (size_t i = 0; world->froths && i < world->scene->vessels.count; i++) {
        struct Froth *froth = &world->froths[i];
        const double source = source_in(world, i), added = maths_max(source - froth->source, 0);
        // What leaves takes its share of the foam along.
        const double stays = source < froth->source ? source / froth->source : 1;
        froth->before = froth->now;
        froth->now.ml = kept * stays * froth->now.ml + YIELD * added;
        froth->now.fizz = fizzing * stays * froth->now.fizz + FIZZ_YIELD * added;
        froth->source = source;
        const double held = volume_ml(layers_volume(&world->tanks[i].layers)) + froth->now.ml;
        froth->crest = source > 0 ? maths_clamp(froth->crest, held, 2 * held) : 0;
        creep(world, i, froth);
    }
}

void froth_archive(World *world, Archive *archive) {
    if (world->froths) {
        archive_bytes(archive, world->froths, world->scene->vessels.count * sizeof *world->froths);
    }
}

void froth_snapshot(const World *world, double blend, Frame *frame) {
    for (size_t i = 0; world->froths && i < frame->vessels.count; i++) {
        const struct Froth *froth = &world->froths[i];
        FrameVessel *vessel = &frame->vessels.items[i];
        vessel->froth = maths_lerp(froth->before.ml, froth->now.ml, blend);
        vessel->fizz = maths_lerp(froth->before.fizz, froth->now.fizz, blend);
        vessel->crept = maths_lerp(froth->before.crept, froth->now.crept, blend);
        vessel->crest = froth->crest;
    }
}
