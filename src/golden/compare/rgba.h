// Pictures with straight alpha and 8 bits a channel, as they are compared.
#pragma once

#include "asset/png_read.h"

// The levels as they are stored: gamma and colour profiles change nothing. A file that holds more
// than one such picture can, in frames or in bits, is refused, since a difference could hide there.
bool rgba_read(const char *path, Picture *picture, Error *error);
// What a PNG file of this premultiplied picture would hold.
Picture rgba_unpremultiply(const Picture *drawn);

// The first pixel, in reading order, that is off by the most, at 16 bits a channel.
typedef struct DeepDifference {
    uint32_t levels;
    int32_t x, y;
    uint64_t expected, actual;
} DeepDifference;

// Rounds two bitmaps of one size so that each difference between them is rounded up. So none is
// lost, and one is within a tolerance at 8 bits just if it was at 16.
DeepDifference rgba_narrow(const Bitmap *expected, const Bitmap *actual, Picture narrow[2]);

// Reads a whole PNG file, of up to 2 GB.
bool rgba_load(const char *path, Bytes *file, Error *error);
