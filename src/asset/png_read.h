// PNG files of any kind, by libpng. Gamma and colour profiles are ignored, as games do.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/picture.h"

// Pixels that are NOT premultiplied: 0xAARRGGBB, or if `deep`, 0xAAAARRRRGGGGBBBB.
typedef struct Bitmap {
    int32_t width, height;
    bool deep;
    void *pixels;
} Bitmap;

typedef enum BitmapDepth {
    BITMAP_8_BITS,
    BITMAP_AS_STORED,
    BITMAP_NO_PIXELS, // only finds whether the pixels are sound
} BitmapDepth;

static inline size_t bitmap_pixel_size(const Bitmap *bitmap) {
    return bitmap->deep ? sizeof(uint64_t) : sizeof(uint32_t);
}

static inline uint64_t bitmap_pixel(const Bitmap *bitmap, size_t index) {
    return bitmap->deep ? ((const uint64_t *)bitmap->pixels)[index]
                        : ((const uint32_t *)bitmap->pixels)[index];
}

// `path` only names the file in errors, which are ERROR_INPUT.
bool bitmap_decode(const char *path, const Bytes *bytes, uint64_t most_pixels, BitmapDepth depth,
                   Bitmap *bitmap, Error *error);
void bitmap_free(Bitmap *bitmap);

// The same at 8 bits. The picture is NOT premultiplied.
bool picture_decode_png(const char *path, const Bytes *bytes, uint64_t most_pixels,
                        Picture *picture, Error *error);
