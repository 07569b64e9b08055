#include "sim/particles/store.h"

#include <string.h>

#define STORE_ARRAYS(DO) DO(motions) DO(traits) DO(homes) DO(stresses)

void store_stress(Store *store) {
    store->stressed = true;
    while (store->stresses.count < store->motions.count) {
        ARRAY_PUSH(&store->stresses, (Stress){0});
    }
}

void store_add(Store *store, Motion motion, Traits traits, Home home) {
    traits.id = store->next_id++;
    memcpy(traits.before, motion.at, sizeof traits.before);
    store->volume += traits.volume;
    ARRAY_PUSH(&store->motions, motion);
    ARRAY_PUSH(&store->traits, traits);
    ARRAY_PUSH(&store->homes, home);
    if (store->stressed) {
        ARRAY_PUSH(&store->stresses, (Stress){0});
    }
}

// `places` has each particle's new index, or SLOT_EMPTY.
static void renumber_bonds(Store *store, const uint32_t *places) {
    size_t kept = 0;
    for (size_t i = 0; i < store->bonds.count; i++) {
        const Bond *bond = &store->bonds.items[i];
        const Bond moved = {{places[bond->ends[0]], places[bond->ends[1]]}, bond->length};
        store->bonds.items[kept] = moved;
        kept += moved.ends[0] != SLOT_EMPTY && moved.ends[1] != SLOT_EMPTY;
    }
    store->bonds.count = kept;
}

void store_sweep(Store *store) {
    if (store->bonds.count > 0) {
        uint32_t *places = mem_alloc(store->traits.count, sizeof *places);
        for (uint32_t i = 0, next = 0; i < store->traits.count; i++) {
            places[i] = store->traits.items[i].volume ? next++ : SLOT_EMPTY;
        }
        renumber_bonds(store, places);
        mem_free(places);
    }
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
        if (store->stressed) {
            store->stresses.items[kept] = store->stresses.items[i];
        }
        kept++;
    }
    store->motions.count = store->traits.count = store->homes.count = kept;
    store->stresses.count = store->stressed ? kept : 0;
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
    if (store->bonds.count > 0) {
        uint32_t *places = mem_alloc(store->traits.count, sizeof *places);
        for (uint32_t i = 0; i < store->traits.count; i++) {
            places[order[i]] = i;
        }
        renumber_bonds(store, places);
        mem_free(places);
    }
}

void store_archive(Store *store, Archive *archive) {
#define WALK(array) ARCHIVE_ARRAY(archive, &store->array);
    STORE_ARRAYS(WALK)
    ARCHIVE_ARRAY(archive, &store->bonds);
    ARCHIVE_VALUE(archive, store->stressed);
    ARCHIVE_VALUE(archive, store->next_id);
    ARCHIVE_VALUE(archive, store->volume);
    const size_t count = store->motions.count;
    if (store->traits.count != count || store->homes.count != count ||
        store->stresses.count != (store->stressed ? count : 0)) {
        archive->damaged = true;
    }
    for (size_t i = 0; archive->mode == ARCHIVE_RESTORE && i < store->bonds.count; i++) {
        archive->damaged |=
            store->bonds.items[i].ends[0] >= count || store->bonds.items[i].ends[1] >= count;
    }
}

void store_free(Store *store) {
#define FREE(array) ARRAY_FREE(&store->array);
    STORE_ARRAYS(FREE)
    ARRAY_FREE(&store->bonds);
}
