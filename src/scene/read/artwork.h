// The `back` and `front` of a vessel or a body: the artist's own pictures behind and in front of
// the liquid.
#pragma once

#include "scene/read/figure.h"

typedef struct ArtworkSpec {
    const struct Image *image;
    Vec2 at, size;
    Color color;
    const Node *node;
} ArtworkSpec;

extern const KeyType KEY_ARTWORK; // ArtworkSpec
extern const KeyTable ARTWORK_KEYS;

// `figure` has been fitted, and `covered` is the box around what was made of it.
Artwork artwork_place(Loader *loader, const ArtworkSpec *spec, const Figure *figure, Box covered);
// Points around the glass and around what the pictures show.
Outline artwork_reach(Arena *arena, const Vessel *vessel);
