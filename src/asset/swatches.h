// A fixed palette, and the files that hold one: a list of hex colours, GIMP's, or a picture.
#pragma once

#include "base/archive.h"
#include "base/error.h"

enum { SWATCHES_MOST = 256, SWATCHES_MOST_BYTES = 16 << 20 };

// All zeros is empty.
typedef struct Swatches {
    uint32_t colors[SWATCHES_MOST]; // 0xRRGGBB, each once
    uint32_t count;
} Swatches;

// False if that would be one too many.
bool swatches_add(Swatches *swatches, uint32_t rrggbb);
// The kind of file is told by what it holds. `path` only names it in errors.
bool swatches_parse(const char *path, const Bytes *bytes, Swatches *swatches, Error *error);
