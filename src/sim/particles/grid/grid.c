#include "sim/particles/grid/grid.h"

#include <string.h>

// A band is at least this much work, counted in packs and strips.
enum { BAND_WORK = 256 };

static size_t lower_bound(const StripKey *keys, size_t count, StripKey key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Every cell within two columns and one row of a particle exists. The kernels count on it: lanes at
// a gap between strips are then empty, and may read their unrelated neighbours in memory.
static void lay_strips(SparseGrid *grid) {
    const Bins *bins = &grid->bins;
    ARRAY_RESERVE(&grid->widened, 3 * bins->occupied.count + 2);
    StripKey *keys = grid->widened.items;
    size_t count = 0;
    StripKey last = 0;
    for (size_t i = 0; i < bins->occupied.count; i++) {
        const BinEntry *bin = &bins->occupied.items[i];
        keys[count] = bin->key - 1;
        count += (size_t)(((bin->wanted & 3) != 0) & (bin->key - 1 > last));
        keys[count] = bin->key;
        count += bin->key > last;
        last = keys[count] = bin->key + (bin->wanted >> (STRIP - 2) != 0);
        count += last > bin->key;
    }
    keys[count] = UINT64_MAX - STRIP_ROW;
    Strips *strips = &grid->mac.strips;
    strips_begin(strips, 3 * count);
    for (size_t below = 0, level = 0, above = 0; above < count;) {
        const StripKey lower = keys[below] - STRIP_ROW;
        const StripKey upper = keys[above] + STRIP_ROW;
        StripKey key = lower < keys[level] ? lower : keys[level];
        key = upper < key ? upper : key;
        strips_add(strips, key);
        below += lower == key;
        level += keys[level] == key;
        above += upper == key;
    }
    strips_finish(strips);
}

static void fit_arrays(SparseGrid *grid) {
    Mac *m = &grid->mac;
#define SHARE(share) &(share).weight, &(share).momentum
    float **const arrays[] = {
        &m->count,         BOTH(m->open),      BOTH(m->stretch),  BOTH(m->stretch + 2),
        BOTH(m->ghost),    BOTH(m->ghost + 2), SHARE(m->to_x[0]), SHARE(m->to_x[1]),
        SHARE(m->to_x[2]), SHARE(m->to_y[0]),  SHARE(m->to_y[1]), BOTH(m->to_fill),
        &m->to_fill[2],    BOTH(m->weight),    BOTH(m->carried),  &m->fill,
        &m->depth,         BOTH(m->velocity),  BOTH(m->ease),     BOTH(m->change),
        BOTH(m->shift),    BOTH(m->link),      &m->anchor,        &m->inflow,
        &m->pressure,      &m->excess,         &m->swell};
    planes_fit(&grid->planes, m->strips.count, arrays, COUNT_OF(arrays));
    ARRAY_RESIZE(&grid->first_pack, m->strips.count + 2);
    ARRAY_RESIZE(&grid->walled, m->strips.count + 1);
    ARRAY_RESIZE(&grid->wet, m->strips.count + 2);
    ARRAY_RESIZE(&grid->aired, m->strips.count + 1);
    ARRAY_RESIZE(&grid->pent, m->strips.count + 1);
    m->aired = grid->aired.items;
    m->pent = grid->pent.items;
    m->wet = grid->wet.items;
    m->wet[0] = m->wet[m->strips.count + 1] = 0;
    m->first_pack = grid->first_pack.items;
    m->walled = grid->walled.items;
}

static void lay_packs(SparseGrid *grid) {
    Mac *mac = &grid->mac;
    const Bins *bins = &grid->bins;
    ARRAY_RESIZE(&grid->strip_of, bins->wanted.count);
    ARRAY_RESIZE(&grid->first_slot, bins->wanted.count);
    ARRAY_RESIZE(&grid->bin_of, mac->strips.count + 1);
    grid->strip_of.items[0] = mac->first_pack[0] = 0;
    memset(grid->bin_of.items, 0, grid->bin_of.count * sizeof(uint32_t));
    uint32_t packs = 0;
    uint32_t strip = 1;
    for (size_t i = 0; i < bins->occupied.count; i++, strip++) {
        const BinEntry *bin = &bins->occupied.items[i];
        for (; mac->strips.keys[strip] < bin->key; strip++) {
            mac->first_pack[strip] = packs;
        }
        mac->first_pack[strip] = packs;
        grid->strip_of.items[bin->bin] = strip;
        grid->bin_of.items[strip] = bin->bin;
        grid->first_slot.items[bin->bin] = packs * STRIP;
        const uint32_t *counts = bins->counts.items + (size_t)bin->bin * STRIP;
        uint32_t most = 0;
        for (size_t lane = 0; lane < STRIP; lane++) {
            most = counts[lane] > most ? counts[lane] : most;
        }
        packs += most;
    }
    for (; strip <= mac->strips.count + 1; strip++) {
        mac->first_pack[strip] = packs;
    }
    ARRAY_RESIZE(&grid->slots, (size_t)packs * STRIP);
    ARRAY_RESERVE(&grid->slots, grid->slots.count + SLOTS_AHEAD);
    memset(grid->slots.items + grid->slots.count, 0, SLOTS_AHEAD * sizeof(uint32_t));
    mac->slots = grid->slots.items;
}

void grid_prepare(const SparseGrid *grid, const Store *store, size_t band, float dt) {
    const StripRange range = grid->bands.items[band];
    const Mac *mac = &grid->mac;
    const GridMemory *memory = &grid->memory;
    const uint32_t dummy = (uint32_t)(store->motions.count + band * DUMMIES);
    memset(store->motions.items + dummy, 0, DUMMIES * sizeof(Motion));
    for (size_t pack = mac->first_pack[range.first], end = mac->first_pack[range.end]; pack < end;
         pack++) {
        uint32_t *slots = mac->slots + pack * STRIP;
        for (uint32_t lane = 0; lane < STRIP; lane++) {
            slots[lane] = dummy + (uint32_t)pack * STRIP % DUMMIES + lane;
        }
    }
    size_t old = lower_bound(memory->keys.items, memory->keys.count, mac->strips.keys[range.first]);
    for (size_t strip = range.first; strip < range.end; strip++) {
        const uint32_t bin = grid->bin_of.items[strip];
        float counts[STRIP] = {0};
        float pressure[STRIP] = {0};
        for (size_t lane = 0; bin && lane < STRIP; lane++) {
            counts[lane] = (float)(int32_t)grid->bins.counts.items[(size_t)bin * STRIP + lane];
        }
        while (old < memory->keys.count && memory->keys.items[old] < mac->strips.keys[strip]) {
            old++;
        }
        if (old < memory->keys.count && memory->keys.items[old] == mac->strips.keys[strip]) {
            for (size_t lane = 0; lane < STRIP; lane++) {
                pressure[lane] = memory->pressure.items[old * STRIP + lane] * dt;
            }
        }
        memcpy(mac->count + strip * STRIP, counts, sizeof counts);
        memcpy(mac->pressure + strip * STRIP, pressure, sizeof pressure);
    }
}

static void fill_slots(void *context, size_t task) {
    const SparseGrid *grid = context;
    const uint32_t *places = grid->bins.places.items;
    const uint32_t *ranks = grid->bins.ranks.items;
    const uint32_t *first_slot = grid->first_slot.items;
    uint32_t *slots = grid->mac.slots;
    const uint32_t *before = grid->bins.runs[task].counts.items;
    const Batch batch = grid->bins.runs[task].batch;
    for (size_t i = batch.first; i < batch.end; i++) {
        if (places[i] >= STRIP) {
            slots[(size_t)first_slot[places[i] / STRIP] +
                  (size_t)(ranks[i] + before[places[i]]) * STRIP + places[i] % STRIP] = (uint32_t)i;
        }
    }
}

static void lay_bands(SparseGrid *grid) {
    const Mac *mac = &grid->mac;
    grid->bands.count = 0;
    for (size_t first = 1, end = 2; first <= mac->strips.count; end++) {
        const size_t work = mac->first_pack[end] - mac->first_pack[first] + end - first;
        const bool row_ends = mac->strips.keys[end] >> 32 != mac->strips.keys[end - 1] >> 32;
        if (end > mac->strips.count || (row_ends && work >= BAND_WORK)) {
            ARRAY_PUSH(&grid->bands, (StripRange){first, end});
            first = end;
        }
    }
}

void grid_build(SparseGrid *grid, Store *store, Pool *pool) {
    bins_count(&grid->bins, store, grid->wanted.items, grid->wanted.count, pool);
    lay_strips(grid);
    fit_arrays(grid);
    lay_packs(grid);
    lay_bands(grid);
    ARRAY_RESERVE(&store->motions, store->motions.count + grid->bands.count * DUMMIES + 1);
}

void grid_fill(SparseGrid *grid, Pool *pool) {
    pool_run(pool, grid->bins.run_count, fill_slots, grid);
}

void grid_begin_memory(SparseGrid *grid) {
    const size_t count = grid->mac.strips.count;
    ARRAY_RESIZE(&grid->memory.keys, count);
    ARRAY_RESIZE(&grid->memory.wet, count);
    ARRAY_RESIZE(&grid->memory.pressure, count * STRIP);
}

void grid_remember(const SparseGrid *grid, StripRange range, float dt) {
    const Mac *mac = &grid->mac;
    const size_t count = range.end - range.first;
    const float rate = 1 / dt;
    const float *from = mac->pressure + range.first * STRIP;
    float *to = grid->memory.pressure.items + (range.first - 1) * STRIP;
    for (size_t i = 0; i < count * STRIP; i++) {
        to[i] = from[i] * rate;
    }
    memcpy(grid->memory.keys.items + range.first - 1, mac->strips.keys + range.first,
           count * sizeof(StripKey));
    memcpy(grid->memory.wet.items + range.first - 1, mac->wet + range.first, count);
}

void grid_sort_store(SparseGrid *grid, Store *store, Pool *pool) {
    ARRAY_RESERVE(&grid->bins.ranks, store->motions.count + 1);
    uint32_t *order = grid->bins.ranks.items;
    size_t count = 0;
    for (size_t slot = 0; slot < grid->slots.count; slot++) {
        order[count] = grid->slots.items[slot];
        count += grid->slots.items[slot] < store->motions.count;
    }
    for (size_t i = 0; i < grid->bins.orphans.count; i++) {
        order[count++] = grid->bins.orphans.items[i];
    }
    store_reorder(store, order, pool);
}

// The place of a point's cell among those of the rising `keys`, counted from STRIP; or 0.
static uint32_t find_cell(const StripKey *keys, size_t count, Vec2 at) {
    if (!(fabs(at.x) < STRIP_BIAS && fabs(at.y) < STRIP_BIAS)) {
        return 0;
    }
    const int32_t x = (int32_t)floor(at.x);
    const StripKey key = strip_key(x, (int32_t)floor(at.y));
    const size_t low = lower_bound(keys, count, key);
    return low < count && keys[low] == key ? (uint32_t)(low + 1) * STRIP + (uint32_t)x % STRIP : 0;
}

uint32_t grid_find(const SparseGrid *grid, Vec2 at) {
    return find_cell(grid->mac.strips.keys + 1, grid->mac.strips.count, at);
}

bool grid_was_wet(const SparseGrid *grid, Vec2 at) {
    const GridMemory *memory = &grid->memory;
    const uint32_t cell = find_cell(memory->keys.items, memory->keys.count, at);
    return cell && memory->wet.items[cell / STRIP - 1] >> cell % STRIP & 1;
}

float grid_last_pressure(const SparseGrid *grid, Vec2 at) {
    const uint32_t cell = find_cell(grid->memory.keys.items, grid->memory.keys.count, at);
    return cell ? grid->memory.pressure.items[cell - STRIP] : 0;
}

void grid_archive(SparseGrid *grid, Archive *archive) {
    GridMemory *memory = &grid->memory;
    ARCHIVE_ARRAY(archive, &memory->keys);
    ARCHIVE_ARRAY(archive, &memory->pressure);
    ARCHIVE_ARRAY(archive, &memory->wet);
    if (memory->wet.count != memory->keys.count ||
        memory->pressure.count != memory->keys.count * STRIP) {
        archive->damaged = true;
    }
}

void grid_free(SparseGrid *grid) {
    strips_free(&grid->mac.strips);
    planes_free(&grid->planes);
    ARRAY_FREE(&grid->wanted);
    ARRAY_FREE(&grid->bands);
    bins_free(&grid->bins);
    ARRAY_FREE(&grid->strip_of);
    ARRAY_FREE(&grid->first_slot);
    ARRAY_FREE(&grid->bin_of);
    ARRAY_FREE(&grid->first_pack);
    ARRAY_FREE(&grid->slots);
    ARRAY_FREE(&grid->widened);
    ARRAY_FREE(&grid->walled);
    ARRAY_FREE(&grid->wet);
    ARRAY_FREE(&grid->aired);
    ARRAY_FREE(&grid->pent);
    ARRAY_FREE(&grid->memory.keys);
    ARRAY_FREE(&grid->memory.pressure);
    ARRAY_FREE(&grid->memory.wet);
}
