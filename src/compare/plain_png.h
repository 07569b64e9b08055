// A short cut for the usual PNG file: 8-bit RGB or RGBA, not interlaced. Reading is most of the
// cost of a comparison, and libdeflate inflates a whole picture faster than libpng's zlib streams
// it.
#pragma once

#include "base/archive.h"
#include "base/picture.h"

enum { PLAIN_PNG_LONGEST_SIDE = 16384 };

// Gives straight pixels. False for any other file, sound or not, which is then libpng's to judge.
bool plain_png_decode(const Bytes *file, Picture *picture);
