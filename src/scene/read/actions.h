// The scene's `actions`.
#pragma once

#include "scene/read/loader.h"

extern const KeyTable ACTION_KEYS;

// Reads and plans them, once the objects are built. `actions` may be NULL.
void actions_read(Loader *loader, const Node *actions);
