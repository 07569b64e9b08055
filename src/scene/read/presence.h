// The keys that say when an object is in the picture.
#pragma once

#include "scene/read/loader.h"

extern const KeyTable PRESENCE_KEYS; // of a Presence

// Applies the defaults that follow from the other keys of `object`.
bool presence_build(Loader *loader, const Node *object, Presence *presence);
