// A PNG or SVG picture that a scene names.
#pragma once

#include <cairo.h>

#include "base/error.h"
#include "base/vec2.h"

typedef struct Image Image;

Image *image_load(const char *path, Error *error);
void image_free(Image *image);

// In its own pixels.
Vec2 image_size(const Image *image);
// Paints it from (0, 0), its top left, to image_size() in user space. Any thread may call this.
void image_paint(const Image *image, cairo_t *cairo);
