// Reduces many pictures to one palette, chosen by libimagequant. The dither is an ordered one, so a
// pixel's index depends on its colour and place alone, and what is still does not shimmer.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { QUANTIZE_MOST_COLORS = 255 };

typedef struct Quantizer Quantizer;

typedef struct Palette {
    uint32_t colors[QUANTIZE_MOST_COLORS]; // 0xRRGGBB, below a byte that means nothing
    uint32_t count;
} Palette;

Quantizer *quantize_create(void);
void quantize_destroy(Quantizer *quantizer);

// First count the colour of every pixel, then choose, then ask for indices.
void quantize_count(Quantizer *quantizer, uint32_t rrggbb);
// Has at least one colour. Colours that cover much of what was counted are kept exactly.
const Palette *quantize_choose(Quantizer *quantizer, uint32_t most_colors);
uint8_t quantize_index(const Quantizer *quantizer, uint32_t rrggbb, int32_t x, int32_t y);

// For pixels with straight alpha, as 0xAARRGGBB. Writes the palette to `out`, and returns its size.
uint32_t quantize_pixels(uint32_t *pixels, size_t count, uint32_t most_colors, uint32_t *out);
