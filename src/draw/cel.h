// Each item is drawn on a cel: a transparent sheet that is then laid over the picture. A cel that
// is kept gives the same pixels as one that is drawn again, so history never shows.
#pragma once

#include "draw/list.h"
#include "draw/stack.h"

typedef struct Cel {
    uint64_t key;
    CelTile *tiles;
    size_t count;
    bool reusable;
} Cel;

// All zeros is empty.
typedef struct Cels {
    ARRAY(Cel) earlier, current; // of the last frame, in order of key, and of this one
    size_t current_tiles;
    ARRAY(uint32_t) scratch; // what items are drawn on; transparent between them
    ARRAY(struct Cut) cuts;
} Cels;

// Adds an item to a stack that has begun.
cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, double opacity,
                         Stack *stack);
// Once the stack has ended: forgets the cels that this frame did not use.
void cels_end_frame(Cels *cels);
void cels_free(Cels *cels);
