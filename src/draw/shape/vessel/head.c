#include "draw/shape/vessel/head.h"

#include <string.h>

#include "base/hash.h"
#include "draw/shape/above/glass_view.h"
#include "draw/shape/above/stream_view.h"
#include "draw/shape/effect/chance.h"
#include "draw/shape/vessel/head_depth.h"
#include "draw/shape/vessel/plume.h"
#include "draw/shape/vessel/raft.h"
#include "scene/foam.h"

enum { PORES = 420, TOP_PORES = 130, RIM_PUFFS = 17, BILLOWS = 22, DOME_STEPS = 12 };
enum { RUNS = 4, RUN_STEPS = 20, MOST_DENTS = 8, DENT_BEADS = 90 };

// Seconds in which a dent opens, and closes again.
static const double DENT_OPENS = 0.15, DENT_CLOSES = 0.7;

// Heights are in the level frame.
typedef struct Foam {
    const Shaper *shaper;
    Contents *contents;
    uint64_t seed;
    double surface, depth, ceiling;
    double head; // of its liquid
    SpeckList pores, beads;
    HeadShape shape;
} Foam;

// Its top: level, or a dome so high.
typedef struct FoamTop {
    Vec2 middle;
    double radius, height;
} FoamTop;

static bool measure(Foam *foam) {
    const Contents *contents = foam->contents;
    const HeadDepth found = head_depth(foam->shaper, contents);
    foam->head = found.head;
    foam->surface = contents_range(contents, contents->layer_count - 1).x;
    foam->depth = found.depth;
    foam->ceiling = contents->profile->shape->closed ? contents->box.high.y : contents->brim;
    foam->shape.liquid = found.liquid;
    foam->shape.color = found.color;
    foam->shape.cover = found.cover;
    return found.head > 0;
}

// Where a point of the level frame shows, `z` nearer to the viewer.
static Vec2 seen(const Foam *foam, Vec2 at, double z) {
    return pitch_project(foam->shaper->pitch, pose_to_world(foam->contents->level, at), z);
}

static double half_depth(const Foam *foam, double half_width) {
    const Glassware *glass = foam->contents->profile->shape;
    return glass->blown                       ? maths_min(half_width, glassware_half_depth(glass))
           : glass->cavity.form == FORM_ROUND ? half_width
                                              : glass->cavity.depth / 2;
}

// On the front of the glass at a height, from -1 at its left to 1 at its right.
static Vec2 on_glass(const Foam *foam, double y, double across, double proud) {
    const Contents *contents = foam->contents;
    const Vec2 chord = contents_chord(contents, y);
    if (!(chord.y > chord.x)) {
        return seen(foam, vec2(box_center(contents->box).x, y), 0);
    }
    const double half = (chord.y - chord.x) / 2 + proud;
    const bool round = glassware_looks_round(contents->profile->shape);
    return seen(foam, vec2((chord.x + chord.y) / 2 + across * half, y),
                half_depth(foam, half) * (round ? sqrt(1 - across * across) : 1));
}

// The nth of points that cover a disc of radius 1 evenly.
static Vec2 in_disc(uint64_t seed, uint32_t nth, uint32_t count) {
    const Pose turn = pose_make(vec2(0, 0), 360 * chance_spaced(seed, nth));
    return vec2_scale(vec2(turn.cosine, turn.sine), sqrt((nth + 0.5) / count));
}

static Specks keep(const Shaper *shaper, SpeckList *list) {
    const Specks specks = {SHAPE_ARRAY(shaper, list->items, list->count), list->count};
    ARRAY_FREE(list);
    return specks;
}

static Area keep_loops(const Shaper *shaper, Loops *loops) {
    const Area area = shaper_area(shaper, loops);
    loops_free(loops);
    return area;
}

// They are largest and thickest low down, where the foam is young and wet.
static void add_pores(Foam *foam, double high) {
    const Shaper *shaper = foam->shaper;
    const double size = foam->contents->profile->size, unit = 0.03 * sqrt(size);
    const double shown = PORES * maths_min((high - foam->surface) / (0.4 * size), 1);
    for (uint32_t i = 0; i < shown && unit > 0.5 * shaper->pixel; i++) {
        const uint64_t seed = hash_mix(foam->seed, i);
        const double up = chance(seed, 0, 0, 1) * chance(seed, 1, 0.05, 1),
                     big = chance(seed, 2, 0, 1);
        ARRAY_PUSH(&foam->pores, (Speck){on_glass(foam, maths_lerp(foam->surface, high, up),
                                                  chance(seed, 3, -0.98, 0.98), 0),
                                         unit * (0.3 + big * big * big * (1 - up)) *
                                             maths_min((shown - i) / 20, 1),
                                         color_mix(foam->shape.color, foam->shape.liquid, 0.5)});
    }
}

// Over a spot of a disc of radius 1, whose y runs towards the viewer, and so far under the top.
static Vec2 on_top(const Foam *foam, FoamTop top, Vec2 spot, double sunk) {
    const double rise = top.height * sqrt(maths_max(1 - vec2_dot(spot, spot), 0)) - sunk;
    return seen(foam, vec2_add(top.middle, vec2(top.radius * spot.x, rise)),
                half_depth(foam, top.radius) * spot.y);
}

// What is lower in the picture is nearer.
static int32_t by_distance(const void *first, const void *second) {
    const Speck *a = first, *b = second;
    const double sign = a->at.y != b->at.y ? b->at.y - a->at.y : a->at.x - b->at.x;
    return (sign > 0) - (sign < 0);
}

// Bubbles well up in a dent, ride out over its lip, and burst.
static void add_dent_beads(Foam *foam, FoamTop top, Dent dent) {
    const double squash = maths_max(foam->shaper->pitch.sine, 0.12);
    for (uint32_t i = 0; i < DENT_BEADS; i++) {
        const uint64_t seed = hash_mix(foam->seed, 2 * PORES + i);
        const double life = shaper_phase(foam->shaper, 0.9, chance(seed, 0, 0, 1));
        const double big = chance(seed, 1, 0, 1);
        const Pose turn = pose_make(vec2(0, 0), 360 * chance_spaced(foam->seed, i));
        const double size = maths_min(dent.radius, 0.3 * top.radius) * (0.06 + 0.13 * big * big) *
                            dent.strength * life_swell(life, 0.2, 0.35);
        const double out = dent.radius * maths_lerp(0.72, chance(seed, 2, 0.95, 1.5), sqrt(life));
        const Vec2 at = {dent.at.x + out * turn.cosine, dent.at.y + squash * out * turn.sine};
        if (size > 0.3 * foam->shaper->pixel && fabs(at.x - top.middle.x) + size < top.radius) {
            ARRAY_PUSH(
                &foam->beads,
                (Speck){at, size, color_mix(foam->shape.color, dent.color, 0.35 * (1 - life))});
        }
    }
}

// One for each stream, which lasts while its impacts keep coming.
static void add_dents(Foam *foam, FoamTop top) {
    const Contents *contents = foam->contents;
    Dent dents[MOST_DENTS];
    double youngest[MOST_DENTS];
    size_t count = 0;
    for (size_t i = contents->splashes.count; i-- > 0;) {
        const Splash *splash = &contents->splashes.items[i];
        const double width = splash->impact->width;
        const double radius = maths_min(1.5 * width + 0.14 * top.radius, 0.7 * top.radius);
        const Vec2 at = on_top(foam, top, vec2((splash->at.x - top.middle.x) / top.radius, 0), 0);
        size_t own = 0;
        while (own < count && fabs(dents[own].at.x - at.x) > radius) {
            own++;
        }
        if (own == count && count < MOST_DENTS && splash->age < DENT_CLOSES) {
            youngest[count] = splash->age;
            dents[count++] = (Dent){at, radius, 0, width, splash->impact->color};
        }
        if (own < count) {
            const double strength = maths_smoothstep(0, DENT_OPENS, splash->age) *
                                    maths_smoothstep(DENT_CLOSES, DENT_OPENS, youngest[own]) *
                                    (1 - splash->impact->faded);
            dents[own].strength = maths_max(dents[own].strength, strength);
        }
    }
    for (size_t i = 0; i < count; i++) {
        add_dent_beads(foam, top, dents[i]);
    }
    foam->shape.dents = SHAPE_ARRAY(foam->shaper, dents, count);
    foam->shape.dent_count = count;
}

// A level top and a dome have the same lumps and bubbles, so one grows into the other.
static void mark_top(Foam *foam, FoamTop top) {
    const Shaper *shaper = foam->shaper;
    const double hidden = top.height > 0 ? -0.2 - 2.2 * shaper->pitch.sine : -1;
    const double unit = 0.03 * sqrt(foam->contents->profile->size);
    foam->shape.squash = shaper->pitch.sine;
    foam->shape.landing = on_top(foam, top, vec2(0, 0), 0).y;
    if (!shaper->style->decoration || !(top.radius > 0)) {
        return;
    }
    SpeckList billows = {0};
    for (uint32_t i = 0; i < BILLOWS + TOP_PORES && (top.height > 0 || shaper->pitch.sine > 0);
         i++) {
        const uint64_t seed = hash_mix(foam->seed, PORES + i);
        const double big = chance(seed, 0, 0, 1);
        const Vec2 spot = i < BILLOWS ? vec2_scale(in_disc(foam->seed, i, BILLOWS), 0.85)
                                      : vec2_scale(in_disc(seed, 0, 1), 1.35 * sqrt(big));
        const double size = i < BILLOWS ? top.radius * (0.2 + 0.14 * big)
                                        : unit * chance(seed, 1, 0.3, 0.4 + 0.7 * big * big);
        if (spot.y > hidden && (i < BILLOWS || unit > 0.5 * shaper->pixel)) {
            ARRAY_PUSH(i < BILLOWS ? &billows : &foam->pores,
                       (Speck){on_top(foam, top, spot, 0), size,
                               color_mix(foam->shape.color, foam->shape.liquid, 0.35)});
        }
    }
    ARRAY_SORT(&billows, by_distance);
    foam->shape.billows = keep(shaper, &billows);
    add_dents(foam, top);
}

static void shape_inside(Foam *foam) {
    const Shaper *shaper = foam->shaper;
    Contents *contents = foam->contents;
    const uint32_t top = contents->layer_count - 1;
    const double high = maths_min(foam->surface + foam->depth, foam->ceiling - 1e-3);
    if (!(high > foam->surface)) {
        return;
    }
    // Foam sloshes with the liquid, but stills its ripples.
    SCOPED Points lid = {0};
    for (size_t i = 0; i < contents->tops[top].count; i++) {
        const Vec2 at = contents->tops[top].items[i];
        ARRAY_PUSH(&lid, vec2(at.x, maths_min(at.y + foam->depth, foam->ceiling - 1e-3)));
    }
    if (shaper->style->decoration) {
        contents_stir(shaper, contents);
        add_pores(foam, high);
        if (contents->grounds && shaper->pitch.sine > 0) {
            foam->shape.layers = contents_layers(shaper, contents);
            foam->shape.plume = plume_shape(shaper, contents, foam->shape.layers);
            foam->shape.height = high;
        }
    }
    SCOPED_BY(arena_free) Arena arena = {0};
    const Mould mould = mould_of_glass(
        &arena, contents->profile->shape, contents->profile->shape->cavity.inside, 0,
        shaper->frame->vessels.items[contents->vessel].pose, shaper->pitch, shaper->pixel);
    Loops upper = {0}, lower = {0}, body = {0}, face = {0}, wet = {0};
    SCOPED Section whole =
        section_of(contents->region.count > 0 ? contents->region : mould.cavity.inside, mould.pose);
    SCOPED Section under = section_cut(&whole, contents->level, outline_of(&lid), true, &upper);
    // It reaches a little into the liquid, so that no seam shows.
    Pose sunk = contents->level;
    sunk.origin = pose_to_world(sunk, vec2(0, -shaper->pixel));
    SCOPED Section part =
        section_cut(&under, sunk, outline_of(&contents->tops[top]), false, &lower);
    mould_project(&mould, &part, &body);
    for (size_t i = 0; i < upper.ends.count; i++) {
        mould_face(&mould, loops_get(&upper, i), &face);
    }
    for (size_t i = 0; i < lower.ends.count; i++) {
        SCOPED_BY(loops_free) Loops ring = {0};
        mould_face(&mould, loops_get(&lower, i), &ring);
        loops_add(&wet, (Outline){ring.points.items, ring.points.count / 2});
    }
    Loops bare = {0};
    for (size_t i = 0; i < face.ends.count && foam->shape.cover < 1; i++) {
        raft_shapes(shaper, (Raft){foam->seed, foam->shape.cover, foam->shape.color},
                    loops_get(&face, i), &bare, &foam->beads);
    }
    foam->shape.bare = keep_loops(shaper, &bare);
    foam->shape.body = keep_loops(shaper, &body);
    foam->shape.face = keep_loops(shaper, &face);
    foam->shape.wet = keep_loops(shaper, &wet);
    foam->shape.wet_width =
        maths_min(0.55 * (high - foam->surface), 0.16 * contents->profile->size);
    const Vec2 chord = contents_chord(contents, high);
    mark_top(foam, (FoamTop){{(chord.x + chord.y) / 2, high}, (chord.y - chord.x) / 2, 0});
    loops_free(&upper);
    loops_free(&lower);
}

// Tongues down the outside: broad under the collar, and with a bead at the end. They creep by fits
// and starts, and thin away as the foam sinks.
static void add_runs(Foam *foam, double over, double radius) {
    const Contents *contents = foam->contents;
    const Glassware *glass = contents->profile->shape;
    const double top = foam->ceiling - 0.01 * radius;
    const FrameVessel *state = &foam->shaper->frame->vessels.items[contents->vessel];
    const double most =
        foam_over_rim(glass, foam->head, maths_max(state->crest, volume_ml(state->volume)));
    const double spilt = foam_spilt(glass, most);
    const double width = 0.17 * radius * maths_smoothstep(0, 0.08 * radius, spilt) *
                         maths_smoothstep(0.2, 1.1, over / maths_max(most, 1e-9));
    Loops runs = {0};
    for (uint32_t run = 0; run < RUNS && width > 0.5 * foam->shaper->pixel; run++) {
        const double across = 1.6 * chance_spaced(foam->seed, run) - 0.8;
        const double even = state->crept / (1 + 0.8 * run), pace = (7 + 3.0 * run) / radius;
        const double length = even + 0.6 * maths_sin(pace * even) / pace;
        RibbonPoint line[RUN_STEPS + 1];
        for (int32_t i = 0; i <= RUN_STEPS; i++) {
            const double down = length * i / RUN_STEPS;
            const double root = maths_smoothstep(0.65 * radius, 0, down);
            const double bead = maths_smoothstep(0.5 * radius, 0, length - down);
            line[i] = (RibbonPoint){on_glass(foam, top - down,
                                             across + 0.015 * maths_sin(3 * down / radius + run),
                                             glass->thickness),
                                    width * (0.7 + maths_max(2.2 * root * root, 0.5 * bead))};
        }
        ribbon_outline(line, COUNT_OF(line), &runs.points);
        loops_close(&runs);
    }
    foam->shape.runs = keep_loops(foam->shaper, &runs);
}

// A few broad lumps that barely stand out of the dome, and a collar that hangs over the rim.
static void add_puffs(Foam *foam, FoamTop top) {
    const double grown = maths_smoothstep(0, 0.3 * top.radius, top.height);
    SpeckList puffs = {0};
    for (uint32_t i = 0; i < BILLOWS + RIM_PUFFS; i++) {
        const uint64_t seed = hash_mix(foam->seed, PORES + i);
        const Pose turn =
            pose_make(vec2(0, 0), 360 * (i + chance(seed, 2, 0, 0.5)) / (double)RIM_PUFFS);
        const Vec2 spot = i < BILLOWS ? vec2_scale(in_disc(foam->seed, i, BILLOWS), 0.85)
                                      : vec2_scale(vec2(turn.cosine, turn.sine), 1 - 0.13 * grown);
        const double size = grown * top.radius * chance(seed, 0, 0.18, i < BILLOWS ? 0.3 : 0.25);
        const FoamTop base = {top.middle, top.radius, i < BILLOWS ? top.height : 0};
        ARRAY_PUSH(&puffs, (Speck){on_top(foam, base, spot, (i < BILLOWS ? 0.6 : -0.2) * size),
                                   size, foam->shape.color});
    }
    foam->shape.puffs = keep(foam->shaper, &puffs);
}

static void shape_dome(Foam *foam) {
    const Shaper *shaper = foam->shaper;
    const Contents *contents = foam->contents;
    const Glassware *glass = contents->profile->shape;
    const Cork *cork = &shaper->scene->vessels.items[contents->vessel].cork;
    const double time = shaper->frame->time;
    const Outline inside = glass->cavity.inside;
    const Vec2 left = pose_to_world(contents->pose, inside.points[0]);
    const Vec2 right = pose_to_world(contents->pose, inside.points[inside.count - 1]);
    const double radius = (right.x - left.x) / 2 + glass->thickness;
    if (glass->closed || contents->region.count > 0 || !(right.x > left.x) ||
        (cork->present && time >= cork->from && time < cork->to)) {
        return;
    }
    // It slides off a glass that leans.
    const double over = (foam->surface + foam->depth - foam->ceiling) *
                        maths_smoothstep(0.3 * radius, 0, fabs(right.y - left.y));
    const double height = maths_min(over, FOAM_TALLEST_DOME * radius);
    if (!(height > 0)) {
        return;
    }
    const Vec2 mouth = vec2_lerp(left, right, 0.5);
    const double reach = radius - glass->thickness * maths_smoothstep(0.14 * radius, 0, height);
    Vec2 arc[2 * DOME_STEPS + 1];
    for (size_t i = 0; i < COUNT_OF(arc); i++) {
        const Pose turn = pose_make(vec2(0, 0), 90.0 * (double)i / DOME_STEPS);
        arc[i] = vec2(reach * turn.cosine, height * turn.sine);
    }
    Pose pose = contents->level;
    pose.origin = pose_to_world(pose, mouth);
    const Cavity dome = {{arc, COUNT_OF(arc)},
                         glassware_looks_round(glass) ? FORM_ROUND : FORM_SLAB,
                         glass->cavity.depth,
                         0};
    foam->shape.body = piece_above(shaper, dome, pose).body;
    const FoamTop top = {mouth, reach, height};
    if (shaper->style->decoration) {
        contents_stir(shaper, foam->contents);
    }
    mark_top(foam, top);
    add_puffs(foam, top);
    add_runs(foam, over, radius);
}

static void add_foam(Foam *foam, Pass pass, Vec2 anchor) {
    const Shaper *shaper = foam->shaper;
    HeadShape *shape = &foam->shape;
    shape->box = area_bounds(shape->body);
    Box bounds = shape->box;
    for (size_t i = 0; i < shape->puffs.count; i++) {
        const Speck puff = shape->puffs.items[i];
        bounds = box_union(bounds, box_grow((Box){puff.at, puff.at}, puff.radius));
    }
    for (size_t i = 0; i < shape->beads.count; i++) {
        const Speck bead = shape->beads.items[i];
        bounds = box_union(bounds, box_grow((Box){bead.at, bead.at}, 1.3 * bead.radius));
    }
    bounds = shape->runs.count > 0 ? box_union(bounds, area_bounds(shape->runs)) : bounds;
    bounds = box_grow(bounds, 6 * shaper->line);
    if (shaper_is_above(shaper)) {
        shape->streams = stream_view_silhouettes(shaper, bounds);
    }
    shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_HEAD, shape),
                                  .pass = pass,
                                  .bounds = bounds,
                                  .snaps = true,
                                  .anchor = pitch_project(shaper->pitch, anchor, 0)});
}

void head_shapes(const Shaper *shaper, uint32_t vessel, Pass pass, Vec2 anchor) {
    const Slice layers = shaper->frame->vessels.items[vessel].layers;
    bool foams = false;
    for (uint32_t i = 0; i < layers.count; i++) {
        const uint32_t liquid = shaper->frame->layers.items[layers.first + i].liquid;
        foams = foams || shaper->scene->liquids.items[liquid].head > 0;
    }
    for (uint32_t part = 0; foams && part < contents_count(shaper, vessel); part++) {
        SCOPED_BY(contents_free) Contents contents = contents_part(shaper, vessel, part);
        Foam foam = {
            .shaper = shaper, .contents = &contents, .seed = hash_mix(shaper->scene->seed, vessel)};
        plume_delay_colors(shaper, &contents);
        if (contents.layer_count > 0 && measure(&foam)) {
            (pass == PASS_FRONT ? shape_dome : shape_inside)(&foam);
        }
        foam.shape.pores = keep(shaper, &foam.pores);
        ARRAY_SORT(&foam.beads, by_distance);
        foam.shape.beads = keep(shaper, &foam.beads);
        if (foam.shape.body.count > 0) {
            add_foam(&foam, pass, anchor);
        }
    }
}

void head_cover_landings(const Shaper *shaper) {
    DrawItem *items = shaper->list->items.items;
    size_t end = shaper->list->items.count;
    for (size_t i = end; i-- > 0;) {
        if (items[i].shape.kind == SHAPE_HEAD && items[i].pass == PASS_LIQUID) {
            const DrawItem head = items[i];
            memmove(items + i, items + i + 1, (--end - i) * sizeof *items);
            items[end] = head;
        }
    }
}
