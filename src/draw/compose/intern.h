// Gives equal bytes one address (hash-consing). A shape that points to others can then be compared
// by its own bytes, so its address stands for all that it holds.
#pragma once

#include "base/memory.h"

// All zeros is empty.
typedef struct Interner {
    struct InternedBlock **slots; // a hash table that is at most half full
    size_t count, capacity;
} Interner;

// A copy that lasts until the second intern_sweep() after it was last asked for.
MEM_NEVER_NULL const void *intern(Interner *interner, const void *bytes, size_t count);
// Frees the blocks that were not asked for since the sweep before.
void intern_sweep(Interner *interner);
void intern_free(Interner *interner);
