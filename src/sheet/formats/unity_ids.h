// The ids that we give to what Unity has not seen yet. Each follows from a name alone.
#pragma once

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

// A page's guid, or a sprite's spriteID.
static inline const char *unity_long_id(Arena *arena, const char *name) {
    return arena_format(arena, "%016" PRIx64 "%016" PRIx64, hash_bytes(1, name, strlen(name)),
                        hash_bytes(2, name, strlen(name)));
}

// A sprite's internalID, which is the fileID of a reference to it.
static inline const char *unity_file_id(Arena *arena, const char *name) {
    return arena_format(arena, "%" PRIu64, hash_bytes(3, name, strlen(name)) >> 1 | 1);
}
