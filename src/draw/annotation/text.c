// The `text` object, and burnt-in captions.
#include "base/hash.h"
#include "draw/annotation/annotation.h"
#include "draw/annotation/pen.h"
#include "draw/annotation/reading.h"

// In ems.
static const double CORNER_RADIUS = 0.42, OUTLINE_REACH = 0.3;
static const double LEAST_EM_PIXELS = 1.5;
static const double SAME_TIME = 1e-9;

typedef struct Colors {
    Color letters, outline, backdrop;
} Colors;

static Colors colors_of(const Canvas *canvas, const Label *label) {
    Colors colors = {.backdrop = pen_color(canvas, &label->backdrop, (Color){0})};
    colors.letters =
        pen_color(canvas, &label->color,
                  colors.backdrop.a > 0.5 ? pen_contrast(colors.backdrop) : pen_ink(canvas));
    colors.outline =
        pen_color(canvas, &label->outline,
                  color_fade(pen_contrast(colors.letters), label->outlined ? 0.85 : 0));
    return colors;
}

static void draw_label(const Canvas *canvas, uint32_t index) {
    const Label *label = &canvas->scene->annotations->labels.items[index];
    const Stage stage = reading_of(canvas);
    const Colors colors = colors_of(canvas, label);
    const double drawn = pen_drawn(canvas, label->object);
    SetLabel set = stage_label(&stage, label);
    if (colors.backdrop.a > 0) {
        canvas_enter(canvas, set.mounted.pose);
        pen_plate(canvas, set.mounted.box, CORNER_RADIUS * set.em);
        canvas_fill(canvas, color_fade(colors.backdrop, maths_smoothstep(0, 0.35, drawn)));
        cairo_restore(canvas->cairo);
    }
    pen_label(canvas, &set, (Nib){colors.letters, colors.outline, drawn});
    lettering_free(&set.lettering);
}

void text_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const Annotations *annotations = canvas->scene->annotations;
    Stage stage = reading_of(canvas);
    for (uint32_t i = canvas->scene->objects.items[object].index;
         i < annotations->labels.count && annotations->labels.items[i].object == object; i++) {
        const Label *label = &annotations->labels.items[i];
        const double now = stage.video_time + SAME_TIME;
        if (now < label->from || now >= label->to ||
            stage_distance(&stage, label->size) < LEAST_EM_PIXELS * canvas->pixel) {
            continue;
        }
        SetLabel set = stage_label(&stage, label);
        const Box bounds = box_grow(set_label_bounds(&set), OUTLINE_REACH * set.em);
        lettering_free(&set.lettering);
        stage.self = label->vessel;
        const Colors colors = colors_of(canvas, label);
        const uint64_t state =
            reading_hash(&stage, &label->wording, hash_bytes(0, &set.mounted, sizeof set.mounted));
        annotation_add(
            canvas, list,
            (DrawItem){
                .object = object, .draw = draw_label, .index = i, .bounds = bounds, .state = state},
            &colors, sizeof colors);
    }
}
