#include "base/color.h"

#include "base/maths.h"

Color color_rgb(uint32_t rrggbb) {
    return color_unpack(0xff000000U | rrggbb);
}

Color color_mix(Color a, Color b, double t) {
    return (Color){maths_lerp(a.r, b.r, t), maths_lerp(a.g, b.g, t), maths_lerp(a.b, b.b, t),
                   maths_lerp(a.a, b.a, t)};
}

Color color_fade(Color color, double opacity) {
    color.a *= opacity;
    return color;
}

double color_luma(Color color) {
    return 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b;
}

static uint32_t to_level(double channel) {
    return (uint32_t)round(maths_clamp(channel, 0, 1) * 255);
}

static double from_level(uint32_t level) {
    return (level & 0xff) / 255.0;
}

uint32_t color_pack(Color color) {
    return to_level(color.a) << 24 | to_level(color.r) << 16 | to_level(color.g) << 8 |
           to_level(color.b);
}

Color color_unpack(uint32_t aarrggbb) {
    return (Color){from_level(aarrggbb >> 16), from_level(aarrggbb >> 8), from_level(aarrggbb),
                   from_level(aarrggbb >> 24)};
}
