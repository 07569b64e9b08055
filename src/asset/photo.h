// JPEG and WebP files, turned upright by their EXIF orientation. Colour profiles are ignored.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/picture.h"

// `path` only names the file in errors. The picture is NOT premultiplied; free it either way. Of an
// animation, it is the first frame.
bool photo_decode_jpeg(const char *path, const Bytes *bytes, uint64_t most_pixels, Picture *picture,
                       Error *error);
bool photo_decode_webp(const char *path, const Bytes *bytes, uint64_t most_pixels, Picture *picture,
                       Error *error);
