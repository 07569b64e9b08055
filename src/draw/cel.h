// Each item is drawn on a cel: a transparent sheet that is then laid over the picture. A cel that
// is kept gives the same pixels as one that is drawn again, so history never shows.
#pragma once

#include "draw/list.h"

typedef struct Cel {
    uint64_t key;
    cairo_surface_t *surface; // NULL once it has been used again
} Cel;

// All zeros is empty.
typedef struct Cels {
    ARRAY(Cel) earlier, current; // of the last frame, in order of key, and of this one
    size_t kept_pixels;
} Cels;

// Draws an item on `canvas`, whose Cairo has the picture's pixels as its user space.
cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, double opacity);
// Forgets the cels that this frame did not use.
void cels_end_frame(Cels *cels);
void cels_free(Cels *cels);
