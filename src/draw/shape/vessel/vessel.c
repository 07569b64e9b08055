// The items of a vessel, or of every glass of a tower.
#include "asset/image.h"
#include <string.h>

#include "draw/shape/above/glass_view.h"
#include "draw/shape/above/root.h"
#include "draw/shape/above/stream_view.h"
#include "draw/shape/above/surface.h"
#include "draw/shape/bar.h"
#include "draw/shape/objects.h"
#include "draw/shape/vessel/bubbles.h"
#include "draw/shape/vessel/cork.h"
#include "draw/shape/vessel/head.h"
#include "draw/shape/vessel/head_depth.h"
#include "draw/shape/vessel/measures.h"
#include "draw/shape/vessel/plume.h"
#include "draw/shape/vessel/profile.h"
#include "draw/shape/vessel/shadow.h"
#include "draw/tones.h"

// In pixel art, across a vessel. With fewer an ellipse is only a lump, so it is drawn side on.
static const double FEWEST_FOR_ELLIPSES = 10;

// One vessel in one frame.
typedef struct PosedVessel {
    const Shaper *shaper;
    uint32_t index;
    const Vessel *vessel;
    const GlassProfile *profile;
    Pose pose;
    bool visible, opaque;
    double narrowed;   // as in a DrawItem
    Box inside, glass; // bounds, in the picture's plane
    GlassAbove above;
} PosedVessel;

static Vec2 anchor_of(const PosedVessel *posed) {
    const Glassware *shape = posed->vessel->shape;
    return pose_to_world(posed->pose, vec2(shape->cavity.axis, shape->bounds.low.y));
}

static void add(const PosedVessel *posed, DrawItem item) {
    item.snaps = !posed->vessel->particles;
    item.anchor = pitch_project(posed->shaper->pitch, anchor_of(posed), 0);
    item.narrowed = posed->narrowed;
    shaper_add(posed->shaper, item);
}

static Box glass_bounds(const PosedVessel *posed) {
    const Vessel *vessel = posed->vessel;
    const double size = profile_weight(posed->profile),
                 margin = vessel->shape->thickness + 0.05 * size;
    const Box hull = posed->above.view ? glass_above_bounds(posed->above, posed->above.view->bounds)
                                       : outline_bounds_posed(vessel->shape->hull, posed->pose);
    Box box = box_grow(hull, margin + maths_min(5 * posed->shaper->line, size));
    const Artwork *artworks[] = {&vessel->back, &vessel->front};
    for (size_t i = 0; i < COUNT_OF(artworks); i++) {
        if (artworks[i]->image) {
            box = box_union(box, pitch_bounds(posed->shaper->pitch,
                                              box_posed(artworks[i]->box, posed->pose), 0));
        }
    }
    return box;
}

// From the inside to the nearest point outside.
static GlassSlot slot_of(const Shaper *shaper, const Glassware *shape, const Hole *hole) {
    Vec2 exit = shape->outside.points[0];
    for (size_t i = 0; i < outline_edge_count(shape->outside, shape->closed); i++) {
        const Vec2 near =
            segment_nearest(shape->outside.points[i], outline_next(shape->outside, i), hole->at);
        exit = vec2_distance(near, hole->at) < vec2_distance(exit, hole->at) ? near : exit;
    }
    const Vec2 out = vec2_unit(vec2_sub(exit, hole->at));
    return (GlassSlot){
        {vec2_along(hole->at, out, -shaper->line), vec2_along(exit, out, 5 * shaper->line)},
        maths_max(hole->width, shaper->pixel),
        false};
}

static const GlassShape *glass_of(const PosedVessel *posed) {
    const Shaper *shaper = posed->shaper;
    const Vessel *vessel = posed->vessel;
    SCOPED ARRAY(GlassSlot) slots = {0};
    for (size_t i = 0; i < vessel->hole_count; i++) {
        ARRAY_PUSH(&slots, slot_of(shaper, vessel->shape, &vessel->holes[i]));
    }
    for (size_t i = 0; i < vessel->port_count; i++) {
        ARRAY_PUSH(&slots, slot_of(shaper, vessel->shape, &vessel->ports[i]));
        slots.items[slots.count - 1].piped = true;
    }
    const Outline inside = vessel->shape->cavity.inside;
    for (size_t i = 0; i < vessel->shape->mouth_count && !profile_has_rims(vessel->shape); i++) {
        const uint32_t edge = vessel->shape->mouths[i];
        const Vec2 a = inside.points[edge], b = outline_next(inside, edge);
        const Hole mouth = {.at = vec2_lerp(a, b, 0.5), .width = vec2_distance(a, b)};
        ARRAY_PUSH(&slots, slot_of(shaper, vessel->shape, &mouth));
    }
    static const uint32_t WARE_COLORS[] = {
        [WARE_CERAMIC] = 0xf3ede2, [WARE_CLAY] = 0xc96f43, [WARE_METAL] = 0xb9c3d1};
    const bool colored = vessel->color.count > 0;
    const uint32_t usual = posed->opaque ? WARE_COLORS[vessel->ware]
                                         : shaper->style->glass.color[shaper->light_ground];
    const GlassShape glass = {
        .profile = posed->profile,
        .pose = posed->pose,
        .pivot = vessel->placement.pivot,
        .color = colored ? track_color(&vessel->color, shaper->frame->time) : color_rgb(usual),
        .colored = colored,
        .ware = vessel->ware,
        .slots = SHAPE_ARRAY(shaper, slots.items, slots.count),
        .slot_count = slots.count,
        .roots = posed->opaque && posed->above.view ? stream_view_roots(shaper, posed->index)
                                                    : (Area){0},
        .above = posed->above};
    return SHAPE_ARRAY(shaper, &glass, 1);
}

// An artist's picture in front takes the place of the glass on both sides.
static void add_side(const PosedVessel *posed, Pass pass, ShapeRef glass, const Artwork *artwork) {
    DrawItem item = {.shape = glass, .pass = pass, .bounds = posed->glass};
    if (artwork->image) {
        const Color ink = tone_against(posed->shaper->light_ground);
        const ImageShape image = {image_in_color(artwork->image, ink), posed->pose, artwork->box,
                                  1};
        const Shaper flat = shaper_at_depth(posed->shaper, 0);
        const Pitch pitch = flat.pitch;
        item.shape = SHAPE_OF(&flat, SHAPE_IMAGE, &image);
        item.bounds = (Box){pitch_unproject(pitch, item.bounds.low, 0),
                            pitch_unproject(pitch, item.bounds.high, 0)};
        item.snaps = !posed->vessel->particles;
        item.anchor = anchor_of(posed);
        shaper_add(&flat, item);
    } else if (!posed->vessel->front.image) {
        add(posed, item);
    }
}

// A cork is behind the near rim, and a lid lies over it.
static void add_cork(const PosedVessel *posed, const CorkPieces *cork, bool lid) {
    for (size_t i = 0; i < cork->count && (cork->pieces[i].lid.count > 0) == lid; i++) {
        add(posed, (DrawItem){.shape = SHAPE_OF(posed->shaper, SHAPE_CORK, &cork->pieces[i]),
                              .pass = PASS_FRONT,
                              .bounds = box_grow(posed->glass, cork->reach)});
    }
}

// What the liquid does to the glass. Neither shows ripples.
static void add_wet_glass(const PosedVessel *posed, const GlassShape *glass,
                          const Contents *contents, const LayersShape *calm) {
    const Shaper *shaper = posed->shaper;
    if (shaper->style->glass.finish == GLASS_SOLID && !posed->above.view) {
        shaper_add(shaper, (DrawItem){.shape = {SHAPE_SEAL, calm},
                                      .base = {SHAPE_LINING, glass},
                                      .pass = PASS_BACK,
                                      .bounds = posed->inside});
    }
    if (shaper->style->refraction > 0) {
        // With the other light that the liquid casts, so that `back` suits a liquid of any colour.
        const Box bounds = posed->above.view
                               ? posed->glass
                               : outline_bounds_posed(posed->vessel->shape->outside, posed->pose);
        // The top of a shelf would hide it there.
        const bool shelved = posed->above.view && shadow_is_raised(shaper, posed->index);
        const HeadDepth head = head_depth(shaper, contents);
        const RefractionShape shape = {calm, head.depth, head.color};
        shaper_add(shaper, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_REFRACTION, &shape),
                                      .pass = shelved ? PASS_BACK : PASS_SHADOW,
                                      .bounds = bounds});
    }
}

// Ice and straws are in the list already, and stand in front of it.
static void add_far_part(const PosedVessel *posed, DrawItem item) {
    const Shaper *shaper = posed->shaper;
    const size_t count = shaper->list->items.count;
    add(posed, item);
    DrawItem *items = shaper->list->items.items;
    if (shaper->list->items.count > count &&
        shaper->scene->bodies.count + shaper->scene->walls.count > 0) {
        const DrawItem added = items[count];
        memmove(items + 1, items, count * sizeof *items);
        items[0] = added;
    }
}

// All of an opaque vessel from above but its near part.
static void add_far_ware(const PosedVessel *posed, const GlassShape *glass) {
    const FarRimShape far = {glass, NULL, stream_view_silhouettes(posed->shaper, posed->glass)};
    add(posed,
        (DrawItem){.shape = {SHAPE_WARE_INSIDE, glass}, .pass = PASS_BACK, .bounds = posed->glass});
    add_far_part(posed, (DrawItem){.shape = SHAPE_OF(posed->shaper, SHAPE_WARE_FAR, &far),
                                   .pass = PASS_FRONT,
                                   .bounds = posed->glass});
}

// The far rim is painted with the back, but liquid that shows behind it must not hide it.
static void add_far_rim(const PosedVessel *posed, const GlassShape *glass,
                        const LayersShape *layers) {
    const Shaper *shaper = posed->shaper;
    const GlassView *view = posed->above.view;
    const Box bounds = box_grow(glass_above_bounds(posed->above, area_bounds(view->far_rims)),
                                view->rim_width + 3 * shaper->line);
    bool behind = false;
    for (size_t i = 0; i < view->far_rims.count; i++) {
        const Outline rim = area_loop(view->far_rims, i);
        for (size_t k = 0; k < rim.count && !behind; k++) {
            const Vec2 at =
                vec2_add(rim.points[k],
                         vec2(posed->above.origin.x, posed->above.origin.y - view->rim_width / 2));
            for (size_t layer = 0; layer < layers->count && !behind; layer++) {
                const LayerView *own = &layers->above.views[layer];
                behind = box_contains(own->bounds, at) &&
                         (own->body.count != 1 || outline_contains(area_loop(own->body, 0), at));
            }
        }
    }
    // What runs out of the mouth is in front of that rim.
    if (behind && shaper_wants(shaper, PASS_FRONT, bounds) &&
        !root_is_in_mouth(shaper, posed->index)) {
        const FarRimShape rim = {glass, layers, stream_view_silhouettes(shaper, bounds)};
        add_far_part(posed, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_FAR_RIM, &rim),
                                       .pass = PASS_FRONT,
                                       .bounds = bounds});
    }
}

// Clear liquid bends what is behind it. That would not show against a plain ground, and on a
// see-through one the passes would no longer add up.
static void add_lens(const PosedVessel *posed, const LayersShape *layers) {
    const Scene *scene = posed->shaper->scene;
    const Background *ground = &scene->background;
    bool clear = false;
    for (size_t i = 0; i < layers->count; i++) {
        clear = clear || layers->layers[i].clarity > 0;
    }
    if (clear && posed->shaper->style->refraction > 0 &&
        posed->shaper->passes >> PASS_BACKGROUND & 1 &&
        !(ground->kind == BACKGROUND_COLOR && ground->color.a < 1) &&
        (ground->kind == BACKGROUND_IMAGE || scene->walls.count > 0 || posed->vessel->back.image)) {
        add(posed, (DrawItem){.shape = {SHAPE_LENS, layers},
                              .pass = PASS_LIQUID,
                              .bounds = posed->inside,
                              .reads_backdrop = true});
    }
}

static void add_liquid(const PosedVessel *posed, const GlassShape *glass, uint32_t part) {
    const Shaper *shaper = posed->shaper;
    Contents contents = contents_part(shaper, posed->index, part);
    if (contents.layer_count == 0) {
        contents_free(&contents);
        return;
    }
    plume_delay_colors(shaper, &contents);
    ContentsShape shape = {.layers = contents_layers(shaper, &contents)};
    const bool glazed = posed->visible && !posed->opaque && !posed->vessel->front.image;
    if (glazed) {
        add_wet_glass(posed, glass, &contents, shape.layers);
    }
    const bool decorated = contents_are_decorated(shaper, &contents);
    if (decorated) {
        if (contents_stir(shaper, &contents)) {
            shape.layers = contents_layers(shaper, &contents);
        }
        shape.plume = plume_shape(shaper, &contents, shape.layers);
        shape.spray = bubbles_spray(shaper, &contents);
    }
    shape.bubbles = bubbles_in_liquid(shaper, &contents, decorated);
    if (posed->above.view && glazed) {
        add_far_rim(posed, glass, shape.layers);
    }
    add_lens(posed, shape.layers);
    add(posed,
        (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_CONTENTS, &shape),
                   .base = {posed->above.view ? SHAPE_LAYERS_ABOVE : SHAPE_LAYERS, shape.layers},
                   .pass = PASS_LIQUID,
                   .bounds = posed->inside});
    if (contents.layer_count >= shaper->layer && shaper_wants(shaper, PASS_LAYERS, posed->inside)) {
        const LayerMaskShape mask = {shape.layers, shaper->layer > 0 ? shaper->layer - 1 : 0,
                                     shaper->layer > 0 ? shaper->layer : contents.layer_count};
        add(posed, (DrawItem){.shape = SHAPE_OF(shaper, SHAPE_LAYER_MASK, &mask),
                              .pass = PASS_LAYERS,
                              .bounds = posed->inside});
    }
    contents_free(&contents);
}

// A belly that only just reaches a column of pixels would have a spike there.
static double narrowing_of(const PosedVessel *posed) {
    const Glassware *shape = posed->vessel->shape;
    const double pixel = posed->shaper->pixel, half = shape->bounds.high.x - shape->cavity.axis;
    const double reached = (floor(half / pixel - 0.5) + 0.5) * pixel;
    if (!posed->shaper->style->pixelated || posed->pose.sine != 0 || reached < 3 * pixel) {
        return 0;
    }
    // The upright chord through the middle of that column.
    const Box chord =
        outline_chord(shape->cavity.inside, (Pose){.sine = 1}, shape->cavity.axis + reached);
    return box_size(chord).x < 2 * pixel ? 1 - (reached - 0.02 * pixel) / half : 0;
}

static void add_vessel(const Shaper *shaper, uint32_t index, bool visible) {
    const Vessel *vessel = &shaper->scene->vessels.items[index];
    const FrameVessel *state = &shaper->frame->vessels.items[index];
    PosedVessel posed = {.shaper = shaper,
                         .index = index,
                         .vessel = vessel,
                         .profile = profile_of(shaper, index),
                         .pose = state->pose,
                         .visible = visible,
                         .opaque = vessel_is_opaque(shaper, index),
                         .inside = outline_bounds_posed(vessel->shape->cavity.inside, state->pose)};
    const bool above = shaper_is_above(shaper);
    if (above) {
        posed.above = glass_above(shaper, posed.profile, posed.pose);
        posed.inside = glass_above_bounds(posed.above, posed.above.view->inside_bounds);
    }
    posed.glass = glass_bounds(&posed);
    posed.narrowed = narrowing_of(&posed);
    shadow_shapes(shaper, index);
    const GlassShape *glass = glass_of(&posed);
    DrawItem inside = {.shape = {SHAPE_INSIDE, glass}, .pass = PASS_MASK, .bounds = posed.inside};
    add(&posed, inside);
    if (visible && posed.opaque) {
        if (above) {
            add_far_ware(&posed, glass);
        }
    } else if (visible) {
        add_side(&posed, PASS_BACK, (ShapeRef){above ? SHAPE_GLASS_FAR : SHAPE_GLASS_BACK, glass},
                 &vessel->back);
    }
    if (state->layers.count > 0 &&
        box_overlaps(box_grow(posed.glass, 2 * shaper->pixel), shaper->view)) {
        for (uint32_t part = 0; part < contents_count(shaper, index); part++) {
            add_liquid(&posed, glass, part);
        }
    }
    head_shapes(shaper, index, PASS_LIQUID, anchor_of(&posed));
    if (visible) {
        const CorkPieces cork = cork_pieces(shaper, index, posed.opaque ? &glass->color : NULL);
        add_cork(&posed, &cork, false);
        add_side(&posed, PASS_FRONT,
                 (ShapeRef){posed.opaque ? SHAPE_WARE
                            : above      ? SHAPE_GLASS_NEAR
                                         : SHAPE_GLASS_FRONT,
                            glass},
                 &vessel->front);
        add_cork(&posed, &cork, true);
        inside.pass = PASS_NORMAL;
        add(&posed, inside);
    }
    head_shapes(shaper, index, PASS_FRONT, anchor_of(&posed));
    if (visible && shaper->style->marks && posed.profile->size > 30 * shaper->line) {
        measures_shapes(shaper, index, posed.glass);
    }
}

void vessel_shapes(const Shaper *shaper, uint32_t object) {
    const Object *described = &shaper->scene->objects.items[object];
    uint32_t first = described->index, count = 1;
    if (described->type == OBJECT_TOWER) {
        const Tower *tower = &shaper->scene->towers.items[described->index];
        first = tower->first_vessel;
        count = tower->rows * (tower->rows + 1) / 2;
    }
    // From above, a tower's upper glasses are in front.
    Shaper projected = shaper_projected(shaper);
    Scene side_on;
    // A meter faces the viewer. draw/meters.c has moved it to its place in the picture.
    const bool meter = glassware_is_meter(shaper->scene->vessels.items[first].shape);
    const bool tiny = shaper->style->pixelated &&
                      profile_of(shaper, first)->size < FEWEST_FOR_ELLIPSES * shaper->pixel;
    if (meter || (tiny && shaper_is_above(shaper))) {
        side_on = *shaper->scene;
        side_on.camera.pitch = (Track){0};
        projected.scene = &side_on;
        projected.pitch = pitch_make(0);
        if (!meter) {
            projected.foreshortened = shaper->pitch;
            projected.picture = projected.view = shaper_at_depth(shaper, 0).view;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        add_vessel(&projected, first + (shaper_is_above(shaper) ? count - 1 - i : i),
                   described->visible);
    }
}
