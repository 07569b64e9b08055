#include "sim/particles/grid.h"

#include <string.h>

// A band is at least this much work, counted in packs and strips.
enum { BAND_WORK = 256, PARTICLES_PER_TASK = 4096, LEAST_TABLE = 64, RADIX = 256 };

static size_t table_slot(const SparseGrid *grid, StripKey key) {
    const size_t mask = grid->table.count - 1;
    size_t slot = (size_t)(key * 0x9e3779b97f4a7c15U >> 40) & mask;
    while (grid->table.items[slot].key != key && grid->table.items[slot].key != 0) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

static void table_rebuild(SparseGrid *grid, size_t bins) {
    size_t size = LEAST_TABLE;
    while (size < 4 * bins) {
        size *= 2;
    }
    ARRAY_RESIZE(&grid->table, size);
    memset(grid->table.items, 0, size * sizeof *grid->table.items);
    for (uint32_t bin = 1; bin < grid->bins.count; bin++) {
        const StripKey key = grid->bins.items[bin].key;
        grid->table.items[table_slot(grid, key)] = (BinEntry){key, bin};
    }
}

static uint32_t bin_for(SparseGrid *grid, StripKey key) {
    BinEntry *entry = &grid->table.items[table_slot(grid, key)];
    if (entry->key == key) {
        return entry->bin;
    }
    const uint32_t bin = (uint32_t)grid->bins.count;
    *entry = (BinEntry){key, bin};
    ARRAY_PUSH(&grid->bins, (Bin){.key = key});
    if (2 * grid->bins.count > grid->table.count) {
        table_rebuild(grid, grid->bins.count);
    }
    return bin;
}

// Leaves bin * STRIP + lane in `cells`. Bin 0 is the orphans'.
static void count_particles(SparseGrid *grid, Store *store) {
    const size_t expected = grid->bins.count;
    grid->bins.count = grid->orphans.count = 0;
    ARRAY_PUSH(&grid->bins, (Bin){0});
    table_rebuild(grid, expected);
    ARRAY_RESIZE(&grid->cells, store->motions.count);
    ARRAY_RESIZE(&grid->ranks, store->motions.count);
    for (uint32_t i = 0; i < store->motions.count; i++) {
        int32_t x = cell_floor(store->motions.items[i].at[0]);
        int32_t y = cell_floor(store->motions.items[i].at[1]);
        const Home home = store->homes.items[i];
        if (home == HOME_NONE) {
            ARRAY_PUSH(&grid->orphans, i);
            grid->cells.items[i] = 0;
            continue;
        }
        if (home != HOME_HERE) {
            x += home_offset(home, 0);
            y += home_offset(home, 1);
            store->homes.items[i] = HOME_HERE;
        }
        const uint32_t bin = bin_for(grid, strip_key(x, y));
        const uint32_t lane = (uint32_t)x % STRIP;
        grid->cells.items[i] = bin * STRIP + lane;
        grid->ranks.items[i] = grid->bins.items[bin].counts[lane]++;
    }
    for (size_t i = 0; i < grid->wanted.count; i++) {
        const int32_t x = (int32_t)floor(grid->wanted.items[i].x);
        const uint32_t bin = bin_for(grid, strip_key(x, (int32_t)floor(grid->wanted.items[i].y)));
        grid->bins.items[bin].wanted |= 1U << (uint32_t)x % STRIP;
    }
}

static void sort_bins(SparseGrid *grid) {
    const size_t count = grid->bins.count - 1;
    ARRAY_RESIZE(&grid->sorted, count);
    ARRAY_RESIZE(&grid->spare, count);
    BinEntry *from = grid->sorted.items;
    BinEntry *to = grid->spare.items;
    uint32_t least[2] = {UINT32_MAX, UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (BinEntry){grid->bins.items[i + 1].key, i + 1};
        least[0] = (uint32_t)from[i].key < least[0] ? (uint32_t)from[i].key : least[0];
        least[1] = from[i].key >> 32 < least[1] ? (uint32_t)(from[i].key >> 32) : least[1];
    }
    const StripKey base = (StripKey)least[1] << 32 | least[0];
    StripKey used = 0;
    for (size_t i = 0; i < count; i++) {
        used |= from[i].key - base;
    }
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        if ((used >> shift) % RADIX == 0) {
            continue;
        }
        uint32_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[((from[i].key - base) >> shift) % RADIX + 1]++;
        }
        for (size_t digit = 0; digit < RADIX; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[((from[i].key - base) >> shift) % RADIX]++] = from[i];
        }
        memcpy(from, to, count * sizeof *from);
    }
}

// Every cell within two columns and one row of a particle exists. The kernels count on it: lanes at
// a gap between strips are then empty, and may read their unrelated neighbours in memory.
static void lay_strips(SparseGrid *grid) {
    ARRAY_RESERVE(&grid->widened, 3 * grid->sorted.count + 1);
    StripKey *keys = grid->widened.items;
    size_t count = 0;
    for (size_t i = 0; i < grid->sorted.count; i++) {
        const Bin *bin = &grid->bins.items[grid->sorted.items[i].bin];
        const StripKey last = bin->key + (bin->counts[STRIP - 2] || bin->counts[STRIP - 1] ||
                                          bin->wanted >> (STRIP - 2));
        for (StripKey key = bin->key - (bin->counts[0] || bin->counts[1] || bin->wanted & 3);
             key <= last; key++) {
            if (count == 0 || key > keys[count - 1]) {
                keys[count++] = key;
            }
        }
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
    m->wet = grid->wet.items;
    m->wet[0] = m->wet[m->strips.count + 1] = 0;
    m->first_pack = grid->first_pack.items;
    m->walled = grid->walled.items;
}

static void lay_packs(SparseGrid *grid) {
    Mac *mac = &grid->mac;
    uint32_t packs = 0;
    size_t next = 0;
    mac->first_pack[0] = 0;
    memset(mac->count, 0, (mac->strips.count + 1) * STRIP * sizeof(float));
    for (uint32_t strip = 1; strip <= mac->strips.count; strip++) {
        mac->first_pack[strip] = packs;
        if (next < grid->sorted.count && grid->sorted.items[next].key == mac->strips.keys[strip]) {
            Bin *bin = &grid->bins.items[grid->sorted.items[next++].bin];
            int32_t most = 0;
            for (size_t lane = 0; lane < STRIP; lane++) {
                const int32_t count = (int32_t)bin->counts[lane];
                mac->count[(size_t)strip * STRIP + lane] = (float)count;
                most = count > most ? count : most;
            }
            bin->strip = strip;
            packs += (uint32_t)most;
        }
    }
    mac->first_pack[mac->strips.count + 1] = packs;
    ARRAY_RESIZE(&grid->slots, (size_t)packs * STRIP);
    memset(grid->slots.items, 0xff, grid->slots.count * sizeof *grid->slots.items);
    mac->slots = grid->slots.items;
}

static void fill_slots(void *context, size_t task) {
    const SparseGrid *grid = context;
    const size_t end = (task + 1) * PARTICLES_PER_TASK;
    for (size_t i = task * PARTICLES_PER_TASK; i < end && i < grid->cells.count; i++) {
        const uint32_t lane = grid->cells.items[i] % STRIP;
        const uint32_t strip = grid->bins.items[grid->cells.items[i] / STRIP].strip;
        if (strip) {
            grid->cells.items[i] = strip * STRIP + lane;
            grid->mac.slots[(size_t)(grid->mac.first_pack[strip] + grid->ranks.items[i]) * STRIP +
                            lane] = (uint32_t)i;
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

static void recall_pressure(SparseGrid *grid, float dt) {
    const Mac *mac = &grid->mac;
    const GridMemory *memory = &grid->memory;
    size_t old = 0;
    for (size_t strip = 1; strip <= mac->strips.count; strip++) {
        while (old < memory->keys.count && memory->keys.items[old] < mac->strips.keys[strip]) {
            old++;
        }
        float pressure[STRIP] = {0};
        if (old < memory->keys.count && memory->keys.items[old] == mac->strips.keys[strip]) {
            for (size_t lane = 0; lane < STRIP; lane++) {
                pressure[lane] = memory->pressure.items[old * STRIP + lane] * dt;
            }
        }
        memcpy(mac->pressure + strip * STRIP, pressure, sizeof pressure);
    }
}

void grid_build(SparseGrid *grid, Store *store, Pool *pool, float dt) {
    count_particles(grid, store);
    sort_bins(grid);
    lay_strips(grid);
    fit_arrays(grid);
    lay_packs(grid);
    pool_run(pool, (grid->cells.count + PARTICLES_PER_TASK - 1) / PARTICLES_PER_TASK, fill_slots,
             grid);
    lay_bands(grid);
    recall_pressure(grid, dt);
}

void grid_remember(SparseGrid *grid, float dt) {
    const Mac *mac = &grid->mac;
    GridMemory *memory = &grid->memory;
    ARRAY_RESERVE(&memory->keys, mac->strips.count);
    ARRAY_RESERVE(&memory->wet, mac->strips.count);
    ARRAY_RESERVE(&memory->pressure, mac->strips.count * STRIP);
    const float rate = 1 / dt;
    size_t kept = 0;
    for (size_t strip = 1; strip <= mac->strips.count; strip++) {
        float pressure[STRIP];
        for (size_t lane = 0; lane < STRIP; lane++) {
            pressure[lane] = mac->pressure[strip * STRIP + lane] * rate;
        }
        memcpy(memory->pressure.items + kept * STRIP, pressure, sizeof pressure);
        memory->keys.items[kept] = mac->strips.keys[strip];
        memory->wet.items[kept] = mac->wet[strip];
        kept += mac->wet[strip] != 0;
    }
    memory->keys.count = memory->wet.count = kept;
    memory->pressure.count = kept * STRIP;
}

void grid_sort_store(SparseGrid *grid, Store *store) {
    uint32_t *order = grid->ranks.items;
    size_t count = 0;
    for (size_t slot = 0; slot < grid->slots.count; slot++) {
        if (grid->slots.items[slot] != SLOT_EMPTY) {
            order[count++] = grid->slots.items[slot];
        }
    }
    for (size_t i = 0; i < grid->orphans.count; i++) {
        order[count++] = grid->orphans.items[i];
    }
    store_reorder(store, order);
}

// The place of a point's cell among those of the rising `keys`, counted from STRIP; or 0.
static uint32_t find_cell(const StripKey *keys, size_t count, Vec2 at) {
    if (!(fabs(at.x) < STRIP_BIAS && fabs(at.y) < STRIP_BIAS)) {
        return 0;
    }
    const int32_t x = (int32_t)floor(at.x);
    const StripKey key = strip_key(x, (int32_t)floor(at.y));
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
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
    ARRAY_FREE(&grid->cells);
    ARRAY_FREE(&grid->orphans);
    ARRAY_FREE(&grid->bands);
    ARRAY_FREE(&grid->bins);
    ARRAY_FREE(&grid->table);
    ARRAY_FREE(&grid->sorted);
    ARRAY_FREE(&grid->spare);
    ARRAY_FREE(&grid->ranks);
    ARRAY_FREE(&grid->first_pack);
    ARRAY_FREE(&grid->slots);
    ARRAY_FREE(&grid->widened);
    ARRAY_FREE(&grid->walled);
    ARRAY_FREE(&grid->wet);
    ARRAY_FREE(&grid->memory.keys);
    ARRAY_FREE(&grid->memory.pressure);
    ARRAY_FREE(&grid->memory.wet);
}
