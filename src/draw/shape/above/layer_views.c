#include "draw/shape/above/layer_views.h"

#include <string.h>

#include "base/hash.h"
#include "draw/shape/above/glass_view.h"
#include "geom/overlay.h"

// In pixels. The edges of a thinner layer and of the one under it would add up to a hard, false
// one.
static const double FILM = 3;
static const int64_t OVERLAY_WORK = 20000000;

// The part of a section on one side of a layer's top, once that is raised by `lift`.
static Section cut_at(const Section *section, const LayersShape *shape, size_t layer, double lift,
                      bool below, Loops *cuts) {
    Pose level = shape->level;
    level.origin = pose_to_world(level, vec2(0, lift));
    return section_cut(section, level, shape->layers[layer].top, below, cuts);
}

// Where the surface stands above a lip, the top of the liquid runs on down the mouth to that lip.
static Points run_on_to_lips(const Mould *mould, const Glassware *glass, Outline cut,
                             Interval *walled) {
    Points line = {0};
    points_append(&line, cut);
    const Outline inside = glass->cavity.inside;
    for (size_t i = 0; i < inside.count; i++) {
        if (!glassware_is_open(glass, i)) {
            continue;
        }
        const Vec2 right = pose_to_world(mould->pose, inside.points[i]);
        const Vec2 left = pose_to_world(mould->pose, outline_next(inside, i));
        const bool rightwards = right.y < left.y;
        const Vec2 end = cut.points[rightwards ? cut.count - 1 : 0],
                   lip = rightwards ? right : left;
        if (!(lip.y < end.y &&
              vec2_distance(segment_nearest(left, right, end), end) < 2 * mould->tolerance)) {
            continue;
        }
        const double way = rightwards ? 1 : -1;
        *(rightwards ? &walled->high : &walled->low) = end.x - 1e-3 * way * mould->tolerance;
        if ((lip.x - end.x) * way > mould->tolerance) {
            ARRAY_PUSH(&line, lip);
            if (!rightwards) {
                memmove(line.items + 1, line.items, (line.count - 1) * sizeof *line.items);
                line.items[0] = lip;
            }
        }
    }
    return line;
}

static LayerView view_of(Arena *arena, const Mould *mould, const Section *whole,
                         const LayersShape *shape, size_t index, double pixel) {
    // A layer goes on a little into the one that is painted after it, so that no seam shows.
    const LayerShape *layer = &shape->layers[index];
    const bool overhead = shape->level.cosine < 0;
    const double top = shape->layers[shape->count - 1].high, over = top - layer->high;
    const double up = overhead ? 0 : over < FILM * pixel ? over : pixel;
    const double down = overhead ? maths_min(pixel, layer->low - shape->box.low.y) : 0;
    Loops cuts = {0}, body = {0}, face = {0};
    Section part = cut_at(whole, shape, index, 0, true, &cuts);
    if (up > 0) {
        ARRAY_FREE(&part);
        part = cut_at(whole, shape, index, up, true, NULL);
    }
    if (index > 0) {
        SCOPED Section below = part;
        part = cut_at(&below, shape, index - 1, -down, false, NULL);
    }
    mould_project(mould, &part, &body);
    Interval walled = {-HUGE_VAL, HUGE_VAL};
    for (size_t i = 0; i < cuts.ends.count && !overhead; i++) {
        SCOPED Points line =
            run_on_to_lips(mould, shape->profile->shape, loops_get(&cuts, i), &walled);
        mould_face(mould, outline_of(&line), &face);
    }
    ARRAY_FREE(&part);
    loops_free(&cuts);
    const Vec2 middle = vec2((layer->chord.x + layer->chord.y) / 2, (layer->high + layer->low) / 2);
    LayerView view = {loops_keep(arena, &body),
                      loops_keep(arena, &face),
                      walled,
                      box_empty(),
                      index > 0 && !overhead && top - layer->low < FILM * pixel,
                      mould_half_depth(mould, pose_to_world(shape->level, middle)) *
                          mould->pitch.sine};
    view.bounds = area_bounds(view.body);
    return view;
}

// A compartment reaches a little into the next, but must not reach into the glass.
static Section section_filled(const Mould *mould, Outline region) {
    if (region.count == 0) {
        return section_of(mould->cavity.inside, mould->pose);
    }
    SCOPED_BY(loops_free) Loops given = {0}, part = {0}, inside = {0};
    loops_add(&given, region);
    loops_add(&inside, mould->cavity.inside);
    Overlay overlay =
        overlay_create(box_union(loops_bounds(&given), loops_bounds(&inside)), OVERLAY_WORK);
    if (!overlay_fill(&overlay, &given, false, &part) ||
        !overlay_combine(&overlay, &part, COMBINE_INTERSECT, &inside)) {
        return section_of(region, mould->pose);
    }
    Section section = {0};
    for (size_t i = 0; i < part.ends.count; i++) {
        SCOPED Section loop = section_of(loops_get(&part, i), mould->pose);
        for (size_t k = 0; k < loop.count; k++) {
            ARRAY_PUSH(&section, loop.items[k]);
        }
    }
    return section;
}

LayersAbove layer_views(const Shaper *shaper, GlassAbove glass, const LayersShape *layers) {
    MemoEntry *entry =
        memo_entry(&shaper->list->memo, hash_bytes(glass.key, layers, sizeof *layers));
    if (!entry->value) {
        const Mould mould =
            glass_above_mould(glass, pose_to_world(layers->level, layers->pose.origin));
        SCOPED Section whole = section_filled(&mould, layers->region);
        LayerView *views = arena_alloc(&entry->arena, layers->count, sizeof *views);
        for (size_t i = 0; i < layers->count; i++) {
            views[i] = view_of(&entry->arena, &mould, &whole, layers, i, shaper->pixel);
        }
        entry->value = views;
    }
    return (LayersAbove){glass, entry->value, entry->key, layers->level.cosine < 0};
}
