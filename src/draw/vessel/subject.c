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
