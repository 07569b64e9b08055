// A rectangle of a picture's pixels.
#pragma once

#include <stdint.h>

// From the top left. It may reach past the picture's right and bottom edges.
typedef struct PixelBox {
    int64_t x, y, width, height;
} PixelBox;
