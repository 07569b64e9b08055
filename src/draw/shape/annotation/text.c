// The `text` object, and burnt-in captions.
#include "draw/shape/annotation/annotation.h"

// In ems.
static const double CORNER_RADIUS = 0.42, OUTLINE_REACH = 0.3;
static const double LEAST_EM_PIXELS = 1.5;
static const double SAME_TIME = 1e-9;

static void add_label(const Shaper *shaper, const Stage *stage, const Label *label) {
    const Color backdrop = annotation_color(shaper, &label->backdrop, (Color){0});
    const Color letters = annotation_color(shaper, &label->color,
                                           backdrop.a > 0.5 ? annotation_contrast(backdrop)
                                                            : tone_against(shaper->light_ground));
    const Color outline =
        annotation_color(shaper, &label->outline,
                         color_fade(annotation_contrast(letters), label->outlined ? 0.85 : 0));
    const double drawn = annotation_drawn(shaper, label->object);
    SetLabel set = stage_label(stage, label);
    Sketch sketch = sketch_begin(shaper);
    if (backdrop.a > 0) {
        sketch.pose = set.mounted.pose;
        sketch_plate(&sketch, set.mounted.box, CORNER_RADIUS * set.em,
                     (SketchPath){.fill = color_fade(backdrop, maths_smoothstep(0, 0.35, drawn))});
    }
    sketch_label(&sketch, &set, (Nib){letters, outline, drawn});
    sketch_end(&sketch, PASS_OVERLAY, box_grow(set_label_bounds(&set), OUTLINE_REACH * set.em));
    lettering_free(&set.lettering);
}

void text_shapes(const Shaper *shaper, uint32_t object) {
    const Annotations *annotations = shaper->scene->annotations;
    const Stage stage = annotation_stage(shaper);
    const double now = stage.video_time + SAME_TIME;
    for (uint32_t i = shaper->scene->objects.items[object].index;
         i < annotations->labels.count && annotations->labels.items[i].object == object; i++) {
        const Label *label = &annotations->labels.items[i];
        if (now >= label->from && now < label->to &&
            stage_distance(&stage, label->size) >= LEAST_EM_PIXELS * shaper->pixel) {
            add_label(shaper, &stage, label);
        }
    }
}
