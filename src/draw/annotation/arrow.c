// The `arrow` object.
#include "base/hash.h"
#include "draw/annotation/annotation.h"
#include "draw/annotation/pen.h"
#include "draw/annotation/reading.h"
#include "scene/annotation/stage_arrow.h"

static const double WEDGE_OPACITY = 0.2, GUIDE_OPACITY = 0.7;

// `tip` and `base` are distances along the line.
static void draw_head(const Canvas *canvas, Outline line, double tip, double base, Color color) {
    const Vec2 point = outline_point_along(line, tip), back = outline_point_along(line, base);
    const Vec2 side = vec2_scale(vec2_left(vec2_sub(point, back)), 0.4);
    const Vec2 corners[] = {point, vec2_add(back, side), vec2_lerp(back, point, 0.2),
                            vec2_sub(back, side)};
    if (box_overlaps(outline_bounds((Outline){corners, COUNT_OF(corners)}), canvas->view)) {
        canvas_path(canvas, (Outline){corners, COUNT_OF(corners)}, true);
        canvas_fill(canvas, color);
    }
}

static void draw_wedge(const Canvas *canvas, const SetArrow *set, double grown, Color color) {
    const size_t count = 1 + (size_t)round(grown * (double)(set->line.count - 1));
    Points wedge = {0};
    points_append(&wedge, (Outline){set->line.items, count});
    ARRAY_PUSH(&wedge, set->guides[0][0]);
    canvas_path(canvas, outline_of(&wedge), true);
    ARRAY_FREE(&wedge);
    canvas_fill(canvas, color_fade(color, WEDGE_OPACITY));
}

static void draw_arrow(const Canvas *canvas, uint32_t index) {
    const Arrow *arrow = &canvas->scene->annotations->arrows.items[index];
    const Stage stage = reading_of(canvas);
    SetArrow set = stage_arrow(&stage, arrow);
    const Color color = pen_color(canvas, &arrow->color, pen_ink(canvas));
    const double drawn = pen_drawn(canvas, arrow->object), grown = maths_smoothstep(0, 0.8, drawn);
    const Box everywhere = box_grow(canvas->view, HUGE_VAL);
    const Outline line = outline_of(&set.line);
    if (arrow->kind == ARROW_ANGLE) {
        draw_wedge(canvas, &set, grown, color);
    }
    for (size_t i = 0; i < set.guide_count; i++) {
        const Color faint = color_fade(color, GUIDE_OPACITY * maths_smoothstep(0, 0.3, drawn));
        pen_line(canvas, (Outline){set.guides[i], 2},
                 (Stroke){faint, 0.6 * set.width, false, everywhere});
    }
    // A dimension line grows from its middle, and the others from their start.
    const double length = outline_length(line);
    const double from = set.heads[0] ? length * (1 - grown) / 2 : 0, to = from + length * grown;
    const double head = maths_min(set.head, (to - from) / (set.heads[0] ? 2.5 : 1.25));
    pen_part(canvas, line, from + (set.heads[0] ? 0.7 * head : 0),
             to - (set.heads[1] ? 0.7 * head : 0),
             (Stroke){color, set.width, arrow->dashed, everywhere});
    if (set.heads[0]) {
        draw_head(canvas, line, from, from + head, color);
    }
    if (set.heads[1]) {
        draw_head(canvas, line, to, to - head, color);
    }
    const double written = arrow->kind == ARROW_POINTER ? drawn : maths_smoothstep(0.3, 1, drawn);
    pen_label(canvas, &set.label, (Nib){.color = color, .drawn = written});
    set_arrow_free(&set);
}

void arrow_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const uint32_t index = canvas->scene->objects.items[object].index;
    const Arrow *arrow = &canvas->scene->annotations->arrows.items[index];
    Stage stage = reading_of(canvas);
    SetArrow set = stage_arrow(&stage, arrow);
    stage.own = set.measure;
    uint64_t state = hash_bytes(0, set.line.items, set.line.count * sizeof(Vec2));
    state = reading_hash(&stage, &arrow->wording, hash_bytes(state, set.guides, sizeof set.guides));
    const Color color = pen_color(canvas, &arrow->color, pen_ink(canvas));
    annotation_add(canvas, list,
                   (DrawItem){.object = object,
                              .draw = draw_arrow,
                              .index = index,
                              .bounds = box_grow(set_arrow_bounds(&set), 0.2 * set.label.em),
                              .state = state},
                   &color, sizeof color);
    set_arrow_free(&set);
}
