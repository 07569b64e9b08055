// Lays cels over a background, in only those tiles where the picture does not show them already.
#pragma once

#include <stdbool.h>

#include "base/tiles.h"

// A part of a cel that is not wholly transparent.
typedef struct CelTile {
    uint32_t pixels[TILE_AREA];
    uint64_t digest;
    uint32_t place; // which of the picture's tiles
    bool opaque;
} CelTile;

typedef struct StackLayer {
    const CelTile *tile;
    uint32_t alpha, above;
} StackLayer;

// What one tile is to show, as a chain of layers.
typedef struct StackPile {
    uint64_t digest;
    uint32_t bottom, top;
} StackPile;

// All zeros is empty.
typedef struct Stack {
    const Picture *background;
    Picture *picture;
    ARRAY(StackPile) piles;
    ARRAY(StackLayer) layers;
    bool eager;
} Stack;

void stack_begin(Stack *stack, const Picture *background, Picture *picture);
// `alpha` is in 255ths. The tiles must last until stack_end(), unless the stack is eager.
void stack_add(Stack *stack, const CelTile *tiles, size_t count, uint32_t alpha);
// What a tile would show if the stack ended now.
void stack_read(const Stack *stack, size_t tile, uint32_t pixels[TILE_AREA]);
// From here to the end, every cel is painted as it is added, whatever the picture showed.
void stack_make_eager(Stack *stack);
// Brings the picture up to date, and the digests of what it shows.
void stack_end(Stack *stack, TileDigests *shown);
void stack_free(Stack *stack);
