#include "draw/vessel/vessel.h"

#include "base/hash.h"
#include "draw/vessel/bath.h"
#include "draw/vessel/fittings.h"
#include "draw/vessel/glass.h"
#include "draw/vessel/liquid.h"
#include "draw/vessel/masks.h"
#include "draw/vessel/measures.h"
#include "draw/vessel/shadow.h"

static uint64_t glass_state(const Canvas *canvas, const Subject *subject) {
    const Color color = subject_glass_color(canvas, subject, (Color){0});
    return hash_bytes(hash_bytes(0, &subject->pose, sizeof subject->pose), &color, sizeof color);
}

static uint64_t layers_state(const Canvas *canvas, const Subject *subject) {
    const Frame *frame = canvas->frame;
    uint64_t hash = hash_bytes(glass_state(canvas, subject), &frame->up, sizeof frame->up);
    for (uint32_t i = 0; i < subject->layer_count; i++) {
        const FrameLayer *layer = &subject->layers[i];
        const double values[] = {layer->color.r, layer->color.g,          layer->color.b,
                                 layer->color.a, layer->hidden,           layer->level,
                                 layer->liquid,  volume_ml(layer->volume)};
        hash = hash_bytes(hash, values, sizeof values);
        hash = hash_bytes(hash, frame->points.items + layer->top.first,
                          layer->top.count * sizeof(Vec2));
    }
    return hash;
}

uint64_t vessel_state(const Canvas *canvas, uint32_t vessel) {
    const Subject subject = subject_of(canvas, vessel);
    return layers_state(canvas, &subject);
}

static bool has_moving_decoration(const Canvas *canvas, const Subject *subject) {
    if (!bath_is_decorated(canvas, subject)) {
        return false;
    }
    bool moves = false;
    for (uint32_t i = 0; i < subject->layer_count; i++) {
        const Liquid *liquid = &canvas->scene->liquids.items[subject->layers[i].liquid];
        moves = moves || liquid->bubbles > 0 || liquid->waves > 0;
    }
    for (size_t i = 0; i < canvas->frame->impacts.count && !moves; i++) {
        moves = canvas->frame->impacts.items[i].vessel == subject->index;
    }
    return moves;
}

static Box glass_bounds(const Canvas *canvas, const Subject *subject) {
    const Vessel *vessel = subject->vessel;
    const double margin = subject->shape->thickness + 0.05 * subject->look->size;
    Box box = box_grow(outline_bounds_posed(subject->shape->hull, subject->pose),
                       margin + maths_min(5 * canvas->line, subject->look->size));
    const Artwork *artworks[] = {&vessel->back, &vessel->front};
    for (size_t i = 0; i < COUNT_OF(artworks); i++) {
        const Box own = artworks[i]->box;
        const Vec2 corners[] = {
            own.low, {own.high.x, own.low.y}, own.high, {own.low.x, own.high.y}};
        if (artworks[i]->image) {
            box = box_union(box, outline_bounds_posed((Outline){corners, 4}, subject->pose));
        }
    }
    return box;
}

static void add(DrawList *list, const Subject *subject, Pass pass, DrawFunction *draw, Box bounds,
                uint64_t state) {
    ARRAY_PUSH(list, (DrawItem){subject->vessel->object, pass, draw, subject->index, bounds, state,
                                false});
}

static void list_glass(const Canvas *canvas, const Subject *subject, DrawList *list) {
    const Box bounds = glass_bounds(canvas, subject);
    const uint64_t state = glass_state(canvas, subject);
    if (glass_has_side(canvas, subject->vessel, false)) {
        add(list, subject, PASS_BACK, glass_draw_back, bounds, state);
    }
    if (fittings_cork_presence(canvas, subject->vessel) > 0) {
        const double reach = 0.3 * box_size(subject->shape->bounds).y;
        add(list, subject, PASS_FRONT, fittings_draw_cork, box_grow(bounds, reach), 0);
    }
    if (glass_has_side(canvas, subject->vessel, true)) {
        add(list, subject, PASS_FRONT, glass_draw_front, bounds, state);
    }
}

static void list_one(const Canvas *canvas, uint32_t vessel, DrawList *list) {
    const Subject subject = subject_of(canvas, vessel);
    const bool visible = canvas->scene->objects.items[subject.vessel->object].visible;
    const uint64_t state = layers_state(canvas, &subject);
    const Box inside = outline_bounds_posed(subject.shape->cavity.inside, subject.pose);
    shadow_list(canvas, vessel, state, list);
    if (visible) {
        list_glass(canvas, &subject, list);
        add(list, &subject, PASS_NORMAL, masks_draw_inside, inside, state);
    }
    add(list, &subject, PASS_MASK, masks_draw_inside, inside, state);
    if (subject.layer_count > 0 && subject.layer_count >= canvas->layer) {
        add(list, &subject, PASS_LAYERS, masks_draw_layer, inside, 0);
    }
    if (subject.layer_count > 0) {
        const bool glazed = visible && !subject.vessel->front.image;
        if (glazed && canvas->style == STYLE_FLAT) {
            add(list, &subject, PASS_BACK, liquid_draw_seal, inside, state);
        } else if (glazed && canvas->style == STYLE_GLASS) {
            // With the other light that the liquid casts, so that `back` suits a liquid of any
            // colour.
            add(list, &subject, PASS_SHADOW, liquid_draw_refraction,
                outline_bounds_posed(subject.shape->outside, subject.pose), state);
        }
        add(list, &subject, PASS_LIQUID, liquid_draw, inside,
            has_moving_decoration(canvas, &subject) ? 0 : state);
    }
    if (visible && canvas->style == STYLE_DIAGRAM && subject.look->size > 30 * canvas->line) {
        add(list, &subject, PASS_OVERLAY, measures_draw,
            box_grow(glass_bounds(canvas, &subject), MEASURES_REACH * canvas->line), 0);
    }
}

void vessel_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Object *described = &canvas->scene->objects.items[object];
    uint32_t first = described->index, count = 1;
    if (described->type == OBJECT_TOWER) {
        const Tower *tower = &canvas->scene->towers.items[described->index];
        first = tower->first_vessel;
        count = tower->rows * (tower->rows + 1) / 2;
    }
    for (uint32_t i = 0; i < count; i++) {
        list_one(canvas, first + i, list);
    }
}
