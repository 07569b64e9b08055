#include "base/picture.h"

#include "base/memory.h"

Picture picture_create(int32_t width, int32_t height) {
    return (Picture){width, height, mem_alloc((size_t)width * (size_t)height, sizeof(uint32_t))};
}

void picture_free(Picture *picture) {
    mem_free(picture->pixels);
    *picture = (Picture){0};
}

// Each colour channel times `times` over `over`, rounded.
static uint32_t scale_channels(uint32_t pixel, uint32_t times, uint32_t over) {
    uint32_t result = pixel & 0xff000000U;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t level = (((pixel >> shift) & 0xff) * times + over / 2) / over;
        result |= (level < 255 ? level : 255) << shift;
    }
    return result;
}

uint32_t pixel_premultiply(uint32_t aarrggbb) {
    const uint32_t alpha = aarrggbb >> 24;
    return alpha == 255 ? aarrggbb : scale_channels(aarrggbb, alpha, 255);
}

uint32_t pixel_unpremultiply(uint32_t aarrggbb) {
    const uint32_t alpha = aarrggbb >> 24;
    if (alpha == 0) {
        return 0;
    }
    return alpha == 255 ? aarrggbb : scale_channels(aarrggbb, 255, alpha);
}
