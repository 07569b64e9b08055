// Pixels in memory, laid out as Cairo's ARGB32.
#pragma once

#include <stdint.h>

// Rows run top to bottom with no padding. A pixel is 0xAARRGGBB, premultiplied.
typedef struct Picture {
    int32_t width, height;
    uint32_t *pixels;
} Picture;

Picture picture_create(int32_t width, int32_t height); // transparent
void picture_free(Picture *picture);

uint32_t pixel_premultiply(uint32_t aarrggbb);
uint32_t pixel_unpremultiply(uint32_t aarrggbb);
