// The colours of what is clear, such as ice, under a liquid.
#pragma once

#include "draw/tones.h"

// It takes the place of some liquid, so it shows the colour of a thinner layer: amber in cola.
static inline Color soak_color(Color liquid) {
    const double peak = maths_max(maths_max(liquid.r, liquid.g), maths_max(liquid.b, 0.02));
    const double gain = maths_max(0.72 / peak, 1);
    // Green is the last to be absorbed in a brown, which would otherwise turn to brick.
    const double green =
        liquid.g + 0.3 * (1 - 1 / gain) *
                       maths_clamp(2 * (liquid.g - liquid.b), 0, maths_max(liquid.r - liquid.g, 0));
    return tone_tint((Color){gain * liquid.r, gain * green, gain * liquid.b, 1},
                     0.23 * peak * peak * peak);
}

// What stands for white on it.
static inline Color soak_light(Color liquid) {
    return tone_tint(soak_color(liquid), maths_min(0.36 + 0.8 * color_luma(liquid), 0.95));
}
