// The outlines around a picture's opaque pixels, or around the shape in a black-and-white one.
#pragma once

#include "asset/drawing.h"
#include "base/picture.h"

// `path` only names it in errors.
bool mask_trace(const char *path, const Picture *picture, Drawing *drawing, Error *error);
