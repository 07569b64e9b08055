#include "draw/shape/vessel/head_depth.h"

#include "scene/foam.h"

// As shares of the surface's width: the depth of a ring, and that from which foam covers all.
static const double RING = 0.016, CLOSED = 0.1;

// Thin films pass little colour, so even a black drink has a pale head.
static Color foam_color(Color liquid, double head) {
    const double peak = maths_max(maths_max(liquid.r, liquid.g), maths_max(liquid.b, 0.2));
    const double gain = (0.75 + 0.25 * peak) / peak;
    // Green is the last to be absorbed in a brown, which would otherwise turn pink.
    const double green =
        liquid.g + 0.3 * (1 - peak) *
                       maths_clamp(2 * (liquid.g - liquid.b), 0, maths_max(liquid.r - liquid.g, 0));
    return color_mix((Color){gain * liquid.r, gain * green, gain * liquid.b, 1},
                     color_mix(color_rgb(0xf5dca6), color_rgb(0xfffcee), sqrt(head)),
                     maths_min(0.4 + 0.62 * head, 0.92));
}

// A drink that fizzes bursts a weak head: 1 for cola, and 0 for beer and for coffee.
static double fleeting(const Liquid *liquid) {
    return maths_smoothstep(0.2, 0.5, liquid->bubbles) * maths_smoothstep(0.45, 0.25, liquid->head);
}

HeadDepth head_depth(const Shaper *shaper, const Contents *contents) {
    const uint32_t last = contents->layer_count - 1;
    const FrameLayer *top = &contents->layers[last];
    const Liquid *liquid = &shaper->scene->liquids.items[top->liquid];
    const double head = liquid->head * (1 - top->hidden);
    const Vec2 range = contents_range(contents, last), chord = contents_chord(contents, range.x);
    const double width = chord.y - chord.x, size = contents->profile->size;
    if (!(head > 0 && width > 0)) {
        return (HeadDepth){0};
    }
    const Color color = contents->grounds ? contents->grounds[last] : top->color;
    const FrameVessel *state = &shaper->frame->vessels.items[contents->vessel];
    const double brief = fleeting(liquid), span = maths_min(width, size);
    const double fresh = maths_lerp(state->froth, state->fizz, brief) *
                         volume_ml(contents->volume) / volume_ml(state->volume);
    const double settled = FOAM_SETTLED * head * maths_min(span, range.x - range.y);
    const double depth = maths_lerp(settled, maths_min(settled, RING * span), brief) +
                         maths_min(fresh / foam_area(contents->profile->shape, width), size);
    const double cover = maths_clamp((depth / span - RING) / (CLOSED - RING), 0, 1);
    return (HeadDepth){head, depth, maths_lerp(1, cover, brief),
                       foam_color(color, maths_lerp(head, maths_max(head, 0.33), brief)), color};
}
