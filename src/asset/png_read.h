// PNG files of any kind, as 8-bit pixels. Gamma and colour profiles are ignored, as games do.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/picture.h"

// The pixels are NOT premultiplied. `path` only names it in errors, which are ERROR_INPUT.
bool png_read_bytes(const char *path, const Bytes *bytes, uint64_t most_pixels, Picture *picture,
                    Error *error);
