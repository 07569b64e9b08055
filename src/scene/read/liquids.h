// The liquids that a scene may name: its own, the built-in ones, and any colour.
#pragma once

#include "scene/read/loader.h"

typedef struct BuiltinLiquid {
    const char *name;
    uint32_t rgb;
    Liquid liquid; // but for its name, colour, gravity and lifetime
} BuiltinLiquid;

extern const BuiltinLiquid BUILTIN_LIQUIDS[];
extern const size_t BUILTIN_LIQUID_COUNT;
extern const KeyTable LIQUID_KEYS;
// Stores a uint32_t index into the scene's liquids, to which it adds the liquid if need be.
extern const KeyType KEY_LIQUID;

// `definitions` is the scene's `liquids`, or NULL.
void liquids_read(Loader *loader, const Node *definitions);
uint32_t liquids_water(Loader *loader);
void liquids_free(Loader *loader);
