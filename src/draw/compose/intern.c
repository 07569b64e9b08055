#include "draw/compose/intern.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/hash.h"

typedef struct InternedBlock {
    uint64_t hash;
    size_t size;
    bool used;
    alignas(max_align_t) uint8_t bytes[];
} InternedBlock;

// The slot that holds these bytes, or else the empty one where they belong.
static InternedBlock **slot_for(const Interner *interner, uint64_t hash, const void *bytes,
                                size_t count) {
    for (uint64_t i = hash;; i++) {
        InternedBlock **slot = &interner->slots[i & (interner->capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->size == count &&
                       memcmp((*slot)->bytes, bytes, count) == 0)) {
            return slot;
        }
    }
}

static void rehash(Interner *interner, size_t capacity) {
    const Interner old = *interner;
    interner->slots = mem_alloc(capacity, sizeof(InternedBlock *));
    interner->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        InternedBlock *block = old.slots[i];
        if (block) {
            *slot_for(interner, block->hash, block->bytes, block->size) = block;
        }
    }
    mem_free(old.slots);
}

const void *intern(Interner *interner, const void *bytes, size_t count) {
    if (count == 0) {
        static const max_align_t NOTHING;
        return &NOTHING;
    }
    if (2 * interner->count >= interner->capacity) {
        rehash(interner, interner->capacity > 0 ? 2 * interner->capacity : 64);
    }
    const uint64_t hash = hash_bytes(0, bytes, count);
    InternedBlock **slot = slot_for(interner, hash, bytes, count);
    if (!*slot) {
        *slot = mem_resize(NULL, 1, sizeof(InternedBlock) + count);
        (*slot)->hash = hash;
        (*slot)->size = count;
        memcpy((*slot)->bytes, bytes, count);
        interner->count++;
    }
    (*slot)->used = true;
    return (*slot)->bytes;
}

void intern_sweep(Interner *interner) {
    for (size_t i = 0; i < interner->capacity; i++) {
        InternedBlock *block = interner->slots[i];
        if (block && block->used) {
            block->used = false;
        } else if (block) {
            mem_free(block);
            interner->slots[i] = NULL;
            interner->count--;
        }
    }
    rehash(interner, interner->capacity);
}

void intern_free(Interner *interner) {
    for (size_t i = 0; i < interner->capacity; i++) {
        mem_free(interner->slots[i]);
    }
    mem_free(interner->slots);
    *interner = (Interner){0};
}
