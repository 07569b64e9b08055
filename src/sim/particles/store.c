#include "sim/particles/store.h"

#include <string.h>

#define STORE_ARRAYS(DO) DO(motions) DO(traits) DO(homes) DO(strains)

void store_add(Store *store, Motion motion, Traits traits, Home home) {
    traits.id = store->next_id++;
    memcpy(traits.before, motion.at, sizeof traits.before);
    store->volume += traits.volume;
    ARRAY_PUSH(&store->motions, motion);
    ARRAY_PUSH(&store->traits, traits);
    ARRAY_PUSH(&store->homes, home);
    if (store->strained) {
        ARRAY_PUSH(&store->strains, (Strain){0, 0});
    }
}

void store_sweep(Store *store) {
    size_t kept = 0;
    store->volume = 0;
    for (size_t i = 0; i < store->traits.count; i++) {
        if (store->traits.items[i].volume == 0) {
            continue;
        }
        store->volume += store->traits.items[i].volume;
        store->motions.items[kept] = store->motions.items[i];
        store->traits.items[kept] = store->traits.items[i];
        store->homes.items[kept] = store->homes.items[i];
        if (store->strained) {
            store->strains.items[kept] = store->strains.items[i];
        }
        kept++;
    }
    store->motions.count = store->traits.count = store->homes.count = kept;
    store->strains.count = store->strained ? kept : 0;
}

static inline void permute(void *items, size_t count, size_t size, const uint32_t *order) {
    uint8_t *old = mem_copy(items, count, size);
    for (size_t i = 0; i < count; i++) {
        memcpy((uint8_t *)items + i * size, old + order[i] * size, size);
    }
    mem_free(old);
}

void store_reorder(Store *store, const uint32_t *order) {
#define PERMUTE(array)                                                                             \
    permute(store->array.items, store->array.count, ARRAY_ITEM_SIZE(&store->array), order);
    STORE_ARRAYS(PERMUTE)
}

void store_archive(Store *store, Archive *archive) {
#define WALK(array) ARCHIVE_ARRAY(archive, &store->array);
    STORE_ARRAYS(WALK)
    ARCHIVE_VALUE(archive, store->next_id);
    ARCHIVE_VALUE(archive, store->volume);
    const size_t count = store->motions.count;
    if (store->traits.count != count || store->homes.count != count ||
        store->strains.count != (store->strained ? count : 0)) {
        archive->damaged = true;
    }
}

void store_free(Store *store) {
#define FREE(array) ARRAY_FREE(&store->array);
    STORE_ARRAYS(FREE)
}
