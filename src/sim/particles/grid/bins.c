#include "sim/particles/grid/bins.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_TABLE = 256 };

typedef struct BinSearch {
    Bins *bins;
    const Store *store;
} BinSearch;

// The strips of a row lie side by side in the table, so that nearby particles find it in the cache.
// Multiples of the golden ratio keep the rows furthest apart.
static inline size_t first_slot(size_t mask, StripKey key) {
    return (size_t)(key + (key >> 32) * ((uint64_t)mask * 0x9e3779b9U >> 32 | 1)) & mask;
}

static size_t slot_of(const BinEntry *table, size_t mask, StripKey key) {
    const size_t step = (size_t)(key * 0x9e3779b97f4a7c15U >> 40) | 1;
    size_t slot = first_slot(mask, key);
    while (table[slot].key != key && table[slot].key != 0) {
        slot = (slot + step) & mask;
    }
    return slot;
}

static void rebuild_table(Bins *bins, size_t expected) {
    size_t size = LEAST_TABLE;
    while (size < 8 * expected) {
        size *= 2;
    }
    ARRAY_RESIZE(&bins->table, size);
    memset(bins->table.items, 0, size * sizeof *bins->table.items);
    for (size_t i = 0; i < bins->sorted.count; i++) {
        const BinEntry entry = bins->sorted.items[i];
        bins->table.items[slot_of(bins->table.items, size - 1, entry.key)] = entry;
    }
}

static uint32_t place_for(Bins *bins, int32_t x, int32_t y) {
    const StripKey key = strip_key(x, y);
    BinEntry *slot = &bins->table.items[slot_of(bins->table.items, bins->table.count - 1, key)];
    BinEntry entry = *slot;
    if (entry.key != key) {
        entry = *slot = (BinEntry){key, .bin = (uint32_t)bins->sorted.count + 1};
        ARRAY_PUSH(&bins->sorted, entry);
        ARRAY_PUSH(&bins->wanted, 0);
        for (size_t lane = 0; lane < STRIP; lane++) {
            ARRAY_PUSH(&bins->counts, 0);
            for (size_t run = 0; run < bins->run_count; run++) {
                ARRAY_PUSH(&bins->runs[run].counts, 0);
            }
        }
        if (3 * bins->sorted.count > bins->table.count) {
            rebuild_table(bins, bins->sorted.count);
        }
    }
    return entry.bin * STRIP + (uint32_t)x % STRIP;
}

// Leaves to one thread what is unusual: a new strip, or a particle that is not at home.
static void search_run(void *context, size_t task) {
    const BinSearch *search = context;
    BinRun *run = &search->bins->runs[task];
    const Batch batch = run->batch;
    run->left.count = 0;
    ARRAY_RESIZE(&run->counts, search->bins->counts.count);
    memset(run->counts.items, 0, run->counts.count * sizeof(uint32_t));
    uint32_t *counts = run->counts.items;
    uint32_t *ranks = search->bins->ranks.items;
    const Motion *motions = search->store->motions.items;
    const Home *homes = search->store->homes.items;
    const BinEntry *table = search->bins->table.items;
    const size_t mask = search->bins->table.count - 1;
    uint32_t *places = search->bins->places.items;
    for (size_t i = batch.first; i < batch.end; i++) {
        const int32_t x = cell_floor(motions[i].at[0]);
        const StripKey key = strip_key(x, cell_floor(motions[i].at[1]));
        const BinEntry *entry = &table[first_slot(mask, key)];
        if (__builtin_expect(entry->key != key || homes[i] != HOME_HERE, 0)) {
            entry = &table[slot_of(table, mask, key)];
            if (entry->key != key || homes[i] != HOME_HERE) {
                ARRAY_PUSH(&run->left, (uint32_t)i);
                continue;
            }
        }
        const uint32_t place = entry->bin * STRIP + (uint32_t)x % STRIP;
        places[i] = place;
        ranks[i] = counts[place]++;
    }
}

static uint32_t place_particle(Bins *bins, Store *store, uint32_t index) {
    const Home home = store->homes.items[index];
    if (home == HOME_NONE) {
        ARRAY_PUSH(&bins->orphans, index);
        return 0;
    }
    const float *at = store->motions.items[index].at;
    store->homes.items[index] = HOME_HERE;
    return place_for(bins, cell_floor(at[0]) + home_offset(home, 0),
                     cell_floor(at[1]) + home_offset(home, 1));
}

static void add_runs(Bins *bins) {
    uint32_t *totals = bins->counts.items;
    for (size_t run = 0; run < bins->run_count; run++) {
        uint32_t *counts = bins->runs[run].counts.items;
        for (size_t place = 0, end = bins->counts.count; place < end; place++) {
            const uint32_t before = totals[place];
            totals[place] = before + counts[place];
            counts[place] = before;
        }
    }
}

// Those at home go first, so that their order does not depend on whether their strip is new.
static void place_the_rest(Bins *bins, Store *store, bool at_home) {
    for (BinRun *run = bins->runs; run < bins->runs + bins->run_count; run++) {
        size_t kept = 0;
        for (size_t i = 0; i < run->left.count; i++) {
            const uint32_t index = run->left.items[i];
            if (at_home && store->homes.items[index] != HOME_HERE) {
                run->left.items[kept++] = index;
                continue;
            }
            const uint32_t place = bins->places.items[index] = place_particle(bins, store, index);
            bins->ranks.items[index] = bins->counts.items[place]++ - run->counts.items[place];
        }
        run->left.count = kept;
    }
}

static int by_key(const void *first, const void *second) {
    const BinEntry *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

// The first `old` are in order already.
static void sort_bins(Bins *bins, size_t old) {
    BinEntry *all = bins->sorted.items;
    size_t fresh = bins->sorted.count - old;
    if (fresh == 0) {
        return;
    }
    ARRAY_RESERVE(&bins->spare, fresh);
    qsort(all + old, fresh, sizeof *all, by_key);
    memcpy(bins->spare.items, all + old, fresh * sizeof *all);
    for (; fresh > 0; fresh--) {
        const BinEntry entry = bins->spare.items[fresh - 1];
        for (; old > 0 && all[old - 1].key > entry.key; old--) {
            all[old + fresh - 1] = all[old - 1];
        }
        all[old + fresh - 1] = entry;
    }
}

static void list_occupied(Bins *bins) {
    ARRAY_RESERVE(&bins->occupied, bins->sorted.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < bins->sorted.count; i++) {
        BinEntry entry = bins->sorted.items[i];
        assert(i == 0 || bins->sorted.items[i - 1].key < entry.key);
        uint64_t pairs[STRIP / 2];
        memcpy(pairs, bins->counts.items + (size_t)entry.bin * STRIP, sizeof pairs);
        // Only the first two and the last two matter to the grid.
        entry.wanted = bins->wanted.items[entry.bin] | (uint32_t)(pairs[0] != 0) |
                       (uint32_t)((pairs[1] | pairs[2]) != 0) << 2 |
                       (uint32_t)(pairs[3] != 0) << (STRIP - 1);
        bins->occupied.items[count] = entry;
        count += entry.wanted != 0;
    }
    bins->occupied.count = count;
}

// Forgets the bins that are empty, once they are many.
static void begin(Bins *bins) {
    if (bins->table.count == 0 || 2 * bins->sorted.count > 3 * bins->occupied.count + 64) {
        bins->sorted.count = bins->occupied.count;
        for (uint32_t i = 0; i < bins->occupied.count; i++) {
            bins->sorted.items[i] = (BinEntry){bins->occupied.items[i].key, .bin = i + 1};
        }
        rebuild_table(bins, bins->sorted.count);
    }
    ARRAY_RESIZE(&bins->wanted, bins->sorted.count + 1);
    ARRAY_RESIZE(&bins->counts, bins->wanted.count * STRIP);
    memset(bins->wanted.items, 0, bins->wanted.count);
    memset(bins->counts.items, 0, bins->counts.count * sizeof(uint32_t));
    bins->orphans.count = 0;
}

void bins_count(Bins *bins, Store *store, const Vec2 *wanted, size_t wanted_count, Pool *pool) {
    const size_t count = store->motions.count;
    begin(bins);
    const size_t old = bins->sorted.count;
    ARRAY_RESIZE(&bins->places, count);
    ARRAY_RESIZE(&bins->ranks, count);
    const size_t threads = count < BATCH ? 1 : pool_threads(pool);
    bins->run_count = threads < MOST_RUNS ? threads : MOST_RUNS;
    for (size_t run = 0; run < bins->run_count; run++) {
        bins->runs[run].batch =
            (Batch){count * run / bins->run_count, count * (run + 1) / bins->run_count};
    }
    pool_run(pool, bins->run_count, search_run, &(BinSearch){bins, store});
    add_runs(bins);
    place_the_rest(bins, store, true);
    place_the_rest(bins, store, false);
    for (size_t i = 0; i < wanted_count; i++) {
        const uint32_t place =
            place_for(bins, (int32_t)floor(wanted[i].x), (int32_t)floor(wanted[i].y));
        bins->wanted.items[place / STRIP] |= (uint8_t)(1 << place % STRIP);
    }
    sort_bins(bins, old);
    list_occupied(bins);
    assert(bins->counts.items[0] == bins->orphans.count);
}

void bins_free(Bins *bins) {
    for (size_t run = 0; run < MOST_RUNS; run++) {
        ARRAY_FREE(&bins->runs[run].counts);
        ARRAY_FREE(&bins->runs[run].left);
    }
    ARRAY_FREE(&bins->places);
    ARRAY_FREE(&bins->ranks);
    ARRAY_FREE(&bins->counts);
    ARRAY_FREE(&bins->orphans);
    ARRAY_FREE(&bins->occupied);
    ARRAY_FREE(&bins->table);
    ARRAY_FREE(&bins->sorted);
    ARRAY_FREE(&bins->spare);
    ARRAY_FREE(&bins->wanted);
}
