// What shows that a steady flow moves: streaks on wide streams, and on the particles of taps, with
// their whitewater and mist. Molten particles boil.
#include "draw/shape/effect/bubble.h"
#include "draw/shape/effect/stirring.h"

#include "draw/shape/particles/light.h"

enum { STREAM_KNOTS = 64, STREAK_PIECES = 10 };
// Seconds: how far down a stream the streaks go, and how long they take. They lag behind the
// liquid, which would jump too far between frames for the eye to follow.
static const double STREAKED = 0.7, STREAKS_TAKE = 1.3;
// What each of a particle's random numbers decides.
enum { PICK_STREAK = 32, PICK_TONE, PICK_LENGTH, PICK_PUFF, PICK_BOIL, PICK_TURN };

// It has no width where the stream has no liquid of that age, or of the colour of its front.
static EffectKnot knot_of_age(const Shaper *shaper, const StreamNode *nodes, uint32_t count,
                              double age) {
    const double born = shaper->frame->time - age;
    uint32_t next = 1;
    while (next + 1 < count && nodes[next].born > born) {
        next++;
    }
    const StreamNode *a = &nodes[next - 1], *b = &nodes[next], *last = &nodes[count - 1];
    const double share = a->born > b->born ? life_between(a->born, b->born, born) : 0;
    const double width = maths_lerp(a->width, b->width, share);
    const double within = maths_smoothstep(0.05, 0.1, nodes[0].born - born) *
                          maths_smoothstep(0, 0.015, born - last->born);
    const bool alike = color_pack(a->color) == color_pack(last->color);
    return (EffectKnot){pitch_project(shaper->pitch, vec2_lerp(a->at, b->at, share), 0),
                        alike ? within * width / 2 : 0};
}

void stirring_stream(const Shaper *shaper, const FrameStream *stream) {
    const StreamNode *nodes = shaper->frame->nodes.items + stream->nodes.first;
    const uint32_t count = stream->nodes.count;
    const double wide = stirring_wide(shaper, nodes[count / 2].width);
    if (wide == 0) {
        return;
    }
    EffectKnot knots[STREAM_KNOTS + 1];
    for (uint32_t k = 0; k <= STREAM_KNOTS; k++) {
        knots[k] = knot_of_age(shaper, nodes, count, STREAKED * k / STREAM_KNOTS);
    }
    Easel easel = easel_for(shaper, &shaper->scene->liquids.items[stream->liquid], 1);
    const uint64_t seed = hash_mix(hash_mix(shaper->scene->seed, stream->from), stream->source);
    // Honey runs as smooth as glass, but lava has a skin.
    const double slim =
        1.5 * wide * (1 - 0.65 * easel.thick * (1 - easel.glow)) / sqrt(1 + nodes[0].width / 3);
    // Over smooth shading, dark streaks would look like scratches.
    const struct {
        double tone, radius, from;
    } sets[] = {{TONE_SHADE, easel.smooth && !(easel.glow > 0) ? 0 : 0.2, -1},
                {TONE_LIGHT, 0.17, -0.1},
                {TONE_FROTH, 0.14 * easel.frothy, 0.1}};
    for (uint32_t i = 0; i < COUNT_OF(sets); i++) {
        easel_coat(&easel, (Coat){.tone = sets[i].tone, .bare = true});
        part_streaks(&easel, (Course){knots, COUNT_OF(knots)},
                     (Streaks){seed + i,
                               34,
                               STROKE_STRAND,
                               0,
                               {sets[i].from, 1},
                               {-0.7, 0.7},
                               0.085,
                               slim * sets[i].radius},
                     shaper_phase(shaper, STREAKS_TAKE, 0));
    }
    easel_finish(&easel, shaper, PASS_STREAM,
                 (EffectShape){.pose = {.cosine = 1}, .unit = 1, .color = nodes[count - 1].color});
}

// Particles are in cells, and so is all that is drawn on them.
typedef struct Current {
    const Cloud *cloud;
    const Shaper *shaper;
    uint32_t object, liquid;
    double grain; // the size of a streak's width, or a puff: a particle, or a few pixels
} Current;

// Picks particles about `apart` grains from each other.
static bool is_picked(const Current *current, size_t index, uint32_t purpose, double apart) {
    const FrameParticle *particle = cloud_particle(current->cloud, index);
    const double area = apart * apart * current->grain * current->grain;
    return particle->object == current->object && particle->liquid == current->liquid &&
           cloud_random(current->cloud, index, purpose) * area < current->cloud->area;
}

static const Tap *tap_of(const Current *current) {
    const Scene *scene = current->shaper->scene;
    return &scene->taps.items[scene->objects.items[current->object].index];
}

// From 1 in a stream or a shallow run to 0 in a pool, where streaks would look like scratches.
static double running(const Current *current, Vec2 at, Vec2 way) {
    const Cloud *cloud = current->cloud;
    const double reach = 1.2 * tap_of(current)->width / cloud->lattice.cell + 3 * current->grain;
    return (1 - stirring_wet(cloud, vec2_along(at, vec2_left(way), reach))) *
           (1 - stirring_wet(cloud, vec2_along(at, vec2_left(way), -reach)));
}

static void add_streaks(Easel *easel, const Current *current, double tone, Interval which) {
    const Cloud *cloud = current->cloud;
    easel_coat(easel, (Coat){.tone = tone, .bare = true});
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (!is_picked(current, i, PICK_STREAK, 2.9)) {
            continue;
        }
        const double pick = cloud_random(cloud, i, PICK_TONE),
                     size = cloud_random(cloud, i, PICK_LENGTH);
        const FrameParticle *particle = cloud_particle(cloud, i);
        const Vec2 velocity = vec2(particle->vx, particle->vy), way = vec2_unit(velocity);
        const double speed = vec2_length(velocity);
        // Liquid that has struck something is no longer in a steady flow.
        const double shown = cloud_presence(cloud, i) * maths_smoothstep(20, 70, speed) *
                             maths_smoothstep(200, 60, particle->foam) *
                             running(current, cloud->points.items[i], way);
        const double length = maths_min(3 * current->grain + speed * 0.025 / cloud->lattice.cell,
                                        15 * current->grain) *
                              (0.5 + size);
        for (uint32_t k = 0;
             k <= STREAK_PIECES && pick >= which.low && pick < which.high && shown > 0; k++) {
            const double share = (double)k / STREAK_PIECES;
            const Vec2 at = vec2_along(cloud->points.items[i], way, length * (share - 0.5));
            // It ends where its stream does, in the air or in a heap.
            const double inside =
                lattice_holds(&cloud->lattice, at)
                    ? maths_min(cloud_density(cloud, at), running(current, at, way))
                    : 0;
            const double radius = (0.3 + 0.3 * size) * shown * 4 * share * (1 - share);
            easel_knot(easel, at,
                       current->grain *
                           maths_lerp(-0.6, radius, maths_smoothstep(0.25, 0.65, inside)));
        }
        easel_stroke(easel, STROKE_STRAND, 0);
    }
}

static void add_puffs(Easel *easel, const Current *current) {
    const Cloud *cloud = current->cloud;
    easel_coat(
        easel,
        (Coat){.tone = TONE_FROTH, .blend = 0.5 * current->grain, .bevel = 3 * current->grain});
    for (size_t i = 0; i < cloud->points.count; i++) {
        if (cloud_particle(cloud, i)->foam == 0 || !is_picked(current, i, PICK_PUFF, 2.2)) {
            continue;
        }
        const FrameParticle *particle = cloud_particle(cloud, i);
        const Vec2 at = cloud->points.items[i];
        const double size = cloud_random(cloud, i, PICK_LENGTH),
                     needs = 0.45 + 0.3 * cloud_random(cloud, i, PICK_TONE);
        const double churned =
            maths_smoothstep(needs, needs + 0.25, light_foam(cloud, i)) *
            maths_smoothstep(30, 110, vec2_length(vec2(particle->vx, particle->vy)));
        const double radius =
            current->grain * (0.7 + 1.1 * size * size) * churned * cloud_presence(cloud, i) *
            maths_lerp(0.3, 1, maths_smoothstep(0.15, 0.6, cloud_density(cloud, at)));
        easel_dot(easel, STROKE_STRAND, 0, at, radius);
    }
}

// The point of the surface between one in the liquid and one in the air.
static Vec2 surface_between(const Cloud *cloud, Vec2 in, Vec2 out) {
    for (int32_t i = 0; i < 10; i++) {
        const Vec2 middle = vec2_lerp(in, out, 0.5);
        *(cloud_density(cloud, middle) > 0.55 ? &in : &out) = middle;
    }
    return in;
}

// A bubble stands on the surface, over a particle that is near it.
static void add_boils(Easel *easel, const Current *current) {
    const Cloud *cloud = current->cloud;
    const double step = sqrt(cloud->area), whole = 4.4 * current->grain;
    const double apart = sqrt(1.9 * whole * step /
                              (0.25 + 0.3 * cloud->scene->liquids.items[current->liquid].bubbles)) /
                         current->grain;
    for (size_t i = 0; i < cloud->points.count; i++) {
        const Vec2 at = cloud->points.items[i], above = vec2_along(at, vec2(0, 1), 4 * step);
        const Vec2 below = vec2_along(at, vec2(0, 1), -step);
        if (!is_picked(current, i, PICK_BOIL, apart) || !lattice_holds(&cloud->lattice, above) ||
            !lattice_holds(&cloud->lattice, below) ||
            solids_cast(&cloud->lattice.solids, at, above).face) {
            continue;
        }
        // It needs air above it, and a pool that lies still to both sides.
        const FrameParticle *particle = cloud_particle(cloud, i);
        const Vec2 top = surface_between(cloud, below, above);
        double room = cloud_presence(cloud, i) * maths_smoothstep(3.3, 2.8, (top.y - at.y) / step) *
                      maths_smoothstep(40, 15, vec2_length(vec2(particle->vx, particle->vy)));
        for (int32_t side = -1; side <= 1; side += 2) {
            const Vec2 low = vec2_add(top, vec2(side * whole, -2 * step)),
                       high = vec2_add(top, vec2(side * 0.5 * whole, 2 * step));
            room *= lattice_holds(&cloud->lattice, low) && lattice_holds(&cloud->lattice, high)
                        ? maths_smoothstep(0.4, 0.8, cloud_density(cloud, low)) *
                              maths_smoothstep(0.5, 0.2, cloud_density(cloud, high))
                        : 0;
        }
        const double radius = whole * room * (0.6 + 0.5 * cloud_random(cloud, i, PICK_LENGTH));
        if (radius > 0) {
            part_bubble(
                easel, (Ground){top, radius, 3 * radius, .size = 1.9 * radius}, particle->id, 0.3,
                life_between(0.3, 1,
                             shaper_phase(current->shaper, 2, cloud_random(cloud, i, PICK_TURN))));
        }
    }
}

static void add_current(const Current *current, Color color) {
    const Shaper *shaper = current->shaper;
    const Lattice *lattice = &current->cloud->lattice;
    const Liquid *liquid = &shaper->scene->liquids.items[current->liquid];
    EffectShape shape = {
        .pose = {.origin = lattice->origin, .cosine = 1}, .unit = lattice->cell, .color = color};
    Easel easel = easel_for(shaper, liquid, lattice->cell);
    const bool poured = shaper->scene->objects.items[current->object].type == OBJECT_TAP &&
                        liquid->material == MATERIAL_FLUID;
    if (poured) {
        add_streaks(&easel, current, TONE_SHADE, (Interval){0, 0.35});
        add_streaks(&easel, current, TONE_LIGHT, (Interval){0.35, 1 - 0.25 * easel.frothy});
        add_streaks(&easel, current, TONE_FROTH, (Interval){1 - 0.25 * easel.frothy, 1});
    }
    if (liquid_is_molten(liquid) && liquid->bubbles > 0 && shaper->frame->up.y > 0.9) {
        add_boils(&easel, current);
    }
    easel_finish(&easel, shaper, PASS_LIQUID, shape);
    if (poured && easel.frothy > 0.5) {
        add_puffs(&easel, current);
        shape.halo = stirring_mist(shaper, color, 7 * current->grain);
        easel_finish(&easel, shaper, PASS_LIQUID, shape);
        stirring_plunge(shaper, current->cloud, tap_of(current), color);
    }
}

void stirring_particles(const Shaper *shaper, const Cloud *cloud) {
    const Scene *scene = shaper->scene;
    const double grain = maths_max(sqrt(cloud->area), 2.5 * shaper->line / cloud->lattice.cell);
    // A source has one liquid, but for a vessel, of which each counts.
    SCOPED ARRAY(Current) done = {0};
    for (size_t i = 0; i < cloud->points.count && shaper->style->decoration; i++) {
        const FrameParticle *particle = cloud_particle(cloud, i);
        if (scene->objects.items[particle->object].type != OBJECT_TAP &&
            !liquid_is_molten(cloud_liquid(cloud, i))) {
            continue;
        }
        size_t k = 0;
        while (k < done.count && (done.items[k].object != particle->object ||
                                  done.items[k].liquid != particle->liquid)) {
            k++;
        }
        if (k == done.count) {
            ARRAY_PUSH(&done, (Current){cloud, shaper, particle->object, particle->liquid, grain});
            add_current(&done.items[k], cloud_color(cloud, i));
        }
    }
}
