// Pictures with straight alpha, as PNG files hold them and as they are compared.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/picture.h"

// The levels as they are stored: gamma and colour profiles change nothing. A file with more than
// 8 bits of information in a channel is refused, since a difference could hide in the rest.
bool straight_read(const char *path, Picture *picture, Error *error);
// What a PNG file of this premultiplied picture would hold.
Picture straight_copy(const Picture *drawn);
