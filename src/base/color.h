// sRGB colours.
#pragma once

#include <stdint.h>

// Each from 0 to 1; not premultiplied.
typedef struct Color {
    double r, g, b, a;
} Color;

typedef struct GradientStop {
    double at; // from 0 to 1, rising
    Color color;
} GradientStop;

Color color_rgb(uint32_t rrggbb);
Color color_mix(Color a, Color b, double t);
// The same colour with its alpha multiplied by `opacity`.
Color color_fade(Color color, double opacity);
double color_luma(Color color);
// 0xAARRGGBB, not premultiplied.
uint32_t color_pack(Color color);
Color color_unpack(uint32_t aarrggbb);
