#include "draw/shape/particles/dots.h"

#include "base/hash.h"
#include "draw/tones.h"

// A velocity is drawn as the way that it covers in this many seconds, up to a length in lines.
static const double LOOK_AHEAD = 1.0 / 60, LONGEST = 30;
// Velocities are drawn about this many lines apart.
static const double APART = 11;

static double opacity_of(const Shaper *shaper, const FrameParticle *particle) {
    const Box seen = box_grow(shaper->view, shaper->scene->particles.spacing);
    const bool drawn = shaper->scene->objects.items[particle->object].style == shaper->style &&
                       box_contains(seen, vec2(particle->x, particle->y));
    return drawn ? shaper_opacity(shaper, particle->object) : 0;
}

typedef struct DotLists {
    SpeckList dots, tails;
    Points tips;
} DotLists;

static void add_dots(const Shaper *shaper, const FrameParticles *particles, double weight,
                     DotLists *lists) {
    const double spacing = shaper->scene->particles.spacing, apart = APART * shaper->line / spacing;
    const Color tail = shaper->light_ground ? tone_ink() : color_rgb(0xffe066);
    for (size_t i = 0; i < particles->count; i++) {
        const FrameParticle *particle = &particles->items[i];
        const double opacity = weight * opacity_of(shaper, particle);
        if (!(opacity > 0)) {
            continue;
        }
        const Vec2 at = vec2(particle->x, particle->y), velocity = vec2(particle->vx, particle->vy);
        ARRAY_PUSH(&lists->dots, (Speck){at, 0.46 * spacing * sqrt(particle->share / 255.0),
                                         color_fade(color_unpack(particle->color), opacity)});
        if (hash_unit(hash_mix(0, particle->id)) * apart * apart < 1) {
            const double length =
                maths_min(LOOK_AHEAD * vec2_length(velocity), LONGEST * shaper->line);
            ARRAY_PUSH(&lists->tails, (Speck){at, 0, color_fade(tail, 0.85 * opacity)});
            ARRAY_PUSH(&lists->tips, vec2_along(at, vec2_unit(velocity), length));
        }
    }
}

const DotsShape *dots_find(const Shaper *shaper) {
    const Frame *frame = shaper->frame;
    DotLists lists = {0};
    add_dots(shaper, &frame->particles, 1 - frame->overlap_share, &lists);
    add_dots(shaper, &frame->overlap, frame->overlap_share, &lists);
    const DotsShape shape = {{shaper_adopt(shaper, lists.dots.items), lists.dots.count},
                             {shaper_adopt(shaper, lists.tails.items), lists.tails.count},
                             shaper_adopt(shaper, lists.tips.items)};
    return shaper_adopt(shaper, mem_copy(&shape, 1, sizeof shape));
}
