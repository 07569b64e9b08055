// Each item is painted on a cel: a transparent sheet that is then laid over the picture. A cel's
// key is its shape, its style and its place, so one that is kept equals one that is painted again.
#pragma once

#include "draw/compose/list.h"
#include "draw/compose/stack.h"
#include "draw/raster/canvas.h"

// The transform, the clip and the operator need not be restored.
typedef void Paint(const Canvas *canvas, const void *shape);

typedef struct Cel {
    uint64_t key;
    CelTile *tiles;
    size_t count;
    uint32_t *sheet; // instead of tiles, for an item's base
    bool reusable;
} Cel;

// All zeros but `paint_for` is empty.
typedef struct Cels {
    // NULL where a style paints nothing for that kind of shape.
    Paint *(*paint_for)(const Style *style, uint64_t kind);
    ARRAY(Cel) earlier, current; // of the last frame, in order of key, and of this one
    size_t current_tiles, base_pixels;
    ARRAY(uint32_t) scratch; // what items are drawn on; transparent between them
    ARRAY(struct TileCut) cuts;
} Cels;

// Adds an item to a stack that has begun. The item completes the canvas.
cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, Stack *stack);
// Once the stack has ended: forgets the cels that this frame did not use.
void cels_end_frame(Cels *cels);
void cels_free(Cels *cels);
