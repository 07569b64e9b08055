// A vessel's `fill`: its layers, and their amounts in ml, % or cm.
#pragma once

#include "scene/read/loader.h"

// Until fills_resolve, each keyframe of an amount holds a number and its unit.
typedef struct FillSpec {
    Fill *layers;
    size_t count;
    const Node *node;
} FillSpec;

extern const KeyType KEY_FILL; // FillSpec
extern const KeyTable LAYER_KEYS;

// Turns the amounts into ml, gives `liquid` to each layer that names none, and checks that all
// fits. `liquid` may be SCENE_NONE for water.
bool fills_resolve(Loader *loader, FillSpec fill, const Glassware *shape, uint32_t liquid);
// All that the layers ever supply, in ml.
double fills_supply(const Vessel *vessel);
