// For a copy of a scene or a frame that shares all but a few of its arrays with the original.
#pragma once

#include "base/memory.h"

// Gives the array items of its own, which last as long as the arena. It must not grow.
#define ARENA_COPY_ITEMS(arena, array)                                                             \
    ((array).items = arena_copy(arena, (array).items, (array).count, sizeof *(array).items))
