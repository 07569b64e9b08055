// The outlines around a picture's opaque pixels.
#pragma once

#include "asset/drawing.h"
#include "base/picture.h"

// `path` only names it in errors.
bool mask_trace(const char *path, const Picture *picture, Drawing *drawing, Error *error);
