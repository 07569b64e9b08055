#include "draw/vessel/subject.h"

Subject subject_of(const Canvas *canvas, uint32_t vessel) {
    const FrameVessel *state = &canvas->frame->vessels.items[vessel];
    const Vessel *described = &canvas->scene->vessels.items[vessel];
    const Span layers = state->layers;
    return (Subject){.index = vessel,
                     .vessel = described,
                     .shape = described->shape,
                     .look = look_of(canvas, vessel),
                     .pose = state->pose,
                     .layers = layers.count ? &canvas->frame->layers.items[layers.first] : NULL,
                     .layer_count = layers.count};
}

Color subject_glass_color(const Canvas *canvas, const Subject *subject, Color usual) {
    const Track *color = &subject->vessel->color;
    return color->count > 0 ? track_color(color, canvas->frame->time) : usual;
}

Color subject_layer_color(const FrameLayer *layer) {
    return layer->hidden > 0 ? color_mix(layer->color, color_rgb(0x59607a), layer->hidden)
                             : layer->color;
}

void subject_snap(const Canvas *canvas, const Subject *subject) {
    if (canvas->style != STYLE_PIXEL || subject->vessel->particles) {
        return;
    }
    Vec2 at = pose_to_world(subject->pose,
                            vec2(subject->shape->cavity.axis, subject->shape->bounds.low.y));
    cairo_user_to_device(canvas->cairo, &at.x, &at.y);
    cairo_translate(canvas->cairo, (round(at.x) - at.x) * canvas->pixel,
                    (at.y - round(at.y)) * canvas->pixel);
}
