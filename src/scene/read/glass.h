// The keys that a vessel shares with the glasses of a tower: all but where it stands.
#pragma once

#include "scene/read/artwork.h"
#include "scene/read/fill.h"
#include "scene/read/mouth.h"

typedef enum Side { SIDE_LEFT, SIDE_RIGHT } Side;

typedef struct HolesSpec {
    Hole *items;
    const Node *node;
} HolesSpec;

typedef struct GlassSpec {
    Vessel vessel;
    Figure figure;
    Vec2 size;
    double scale, capacity;
    Vec2 foot; // where on its page a shape from a file was drawn
    ArtworkSpec back, front;
    Form form;
    bool closed, silhouette;
    uint32_t fills_from;
    double thickness;
    Side handle;
    uint32_t liquid;
    FillSpec fill;
    HolesSpec holes;
    MouthSpec mouth;
    const Node *mouths;
} GlassSpec;

extern const KeyTable GLASS_KEYS;

// NULL after an error. Only a preset may be built more than once.
const Glassware *glass_shape(Loader *loader, GlassSpec *glass, const Node *node);
// Completes `glass->vessel` but for its identity and its placement. `node` may be NULL.
bool glass_build(Loader *loader, GlassSpec *glass, const Node *node, const char *default_preset);
