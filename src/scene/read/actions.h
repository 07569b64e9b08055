// The scene's `actions`.
#pragma once

#include "scene/read/loader.h"

extern const KeyTable ACTION_KEYS;

// Reads and plans them, once the objects are built. `actions` may be NULL.
void actions_read(Loader *loader, const Node *actions);
// Reports an error at the line of one of the scene's pours.
void actions_refuse(Loader *loader, size_t pour, const char *reason);
// Notes the pours' times and extents, once they are planned.
void actions_settle(Loader *loader);
