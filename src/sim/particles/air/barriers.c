#include "sim/particles/air/barriers.h"

#include <string.h>

#include "base/hash.h"
#include "sim/particles/solids/boundary.h"

// In cells: how far from the liquid solids still count, at least. A power of two.
enum { HORIZON = 1024 };
#define FARTHEST 8e6

static int32_t whole(double value) {
    return (int32_t)maths_clamp(value, -FARTHEST, FARTHEST);
}

static bool is_moving(const Collider *collider) {
    return collider->kind == COLLIDER_BODY || collider_top_speed(collider) > 0;
}

// `shelf` counts from the row `top`.
static void add_edge(BarrierList *list, const HullEdge *edge, int32_t bottom, int32_t top) {
    const int32_t lowest = whole(floor(maths_min(edge->a.y, edge->b.y) - edge->radius - 1.5));
    const int32_t highest = whole(floor(maths_max(edge->a.y, edge->b.y) + edge->radius - 0.5));
    int32_t row = highest < top ? highest : top;
    Interval above = edge_covers(edge, 0, row + 1.5);
    for (; row >= lowest && row >= bottom; row--) {
        const uint32_t shelf = 2 * (uint32_t)(top - row);
        const Interval here = edge_covers(edge, 0, row + 0.5);
        if (here.low <= here.high) {
            ARRAY_PUSH(list, (LinkBarrier){whole(ceil(here.low - 0.5)),
                                           whole(floor(here.high + 0.5)), edge->collider, shelf});
        }
        Interval between = {maths_min(here.low, above.low), maths_max(here.high, above.high)};
        const Vec2 ends[2] = {edge->a, edge->b};
        for (size_t i = 0; i < 2; i++) {
            if (ends[i].y >= row + 0.5 && ends[i].y <= row + 1.5) {
                between.low = maths_min(between.low, ends[i].x - edge->radius);
                between.high = maths_max(between.high, ends[i].x + edge->radius);
            }
        }
        const LinkBarrier lid = {whole(ceil(between.low - 0.5)), whole(floor(between.high + 0.5)),
                                 edge->collider, shelf + 1};
        if (lid.first < lid.end) {
            ARRAY_PUSH(list, lid);
        }
        above = here;
    }
}

static void insert(LinkBarrier *items, size_t first, size_t end, LinkBarrier barrier) {
    for (; end > first && items[end - 1].first > barrier.first; end--) {
        items[end] = items[end - 1];
    }
    items[end] = barrier;
}

static void shelve(BarrierLayer *layer, const BarrierList *loose, int32_t top) {
    uint32_t least = UINT32_MAX - 1;
    uint32_t most = 0;
    for (size_t i = 0; i < loose->count; i++) {
        least = loose->items[i].shelf < least ? loose->items[i].shelf & ~1U : least;
        most = loose->items[i].shelf > most ? loose->items[i].shelf : most;
    }
    layer->top = loose->count ? top - (int32_t)(least / 2) : INT32_MIN;
    layer->bottom = loose->count ? top - (int32_t)(most / 2) : INT32_MAX;
    if (loose->count == 0) {
        return;
    }
    // Each shelf is counted one place on, so that filling it leaves its end where the next starts.
    const size_t shelves = (most | 1) + 1 - least;
    ARRAY_RESIZE(&layer->starts, shelves + 2);
    ARRAY_RESIZE(&layer->sorted, loose->count);
    uint32_t *starts = layer->starts.items;
    memset(starts, 0, layer->starts.count * sizeof *starts);
    for (size_t i = 0; i < loose->count; i++) {
        starts[loose->items[i].shelf - least + 2]++;
    }
    for (size_t shelf = 2; shelf < shelves + 2; shelf++) {
        starts[shelf] += starts[shelf - 1];
    }
    LinkBarrier *sorted = layer->sorted.items;
    for (size_t i = 0; i < loose->count; i++) {
        sorted[starts[loose->items[i].shelf - least + 1]++] = loose->items[i];
    }
    for (size_t i = 0; i < loose->count; i++) {
        insert(sorted, starts[sorted[i].shelf - least], i, sorted[i]);
    }
}

static void add_colliders(BarrierList *list, const Colliders *colliders, bool moving,
                          int32_t bottom, int32_t top) {
    list->count = 0;
    for (size_t i = 0; i < colliders->items.count; i++) {
        const Collider *collider = &colliders->items.items[i];
        const bool wanted = collider->present && is_moving(collider) == moving;
        for (size_t k = collider->first; wanted && k < collider->end; k++) {
            add_edge(list, &colliders->edges.items[k], bottom, top);
        }
    }
}

void barriers_lay(Barriers *barriers, const Colliders *colliders, const Gaskets *gaskets,
                  int32_t bottom, int32_t top) {
    bottom = (bottom - HORIZON) & -HORIZON;
    top = (top + 2 * HORIZON) & -HORIZON;
    uint64_t hash = hash_mix((uint64_t)bottom, (uint64_t)top);
    for (size_t i = 0; i < colliders->items.count; i++) {
        const Collider *collider = &colliders->items.items[i];
        if (collider->present && !is_moving(collider)) {
            hash = hash_bytes(hash_mix(hash, i), &collider->pose, sizeof collider->pose);
        }
    }
    if (hash != barriers->still_hash) {
        barriers->still_hash = hash;
        add_colliders(&barriers->loose, colliders, false, bottom, top);
        shelve(&barriers->still, &barriers->loose, top);
    }
    add_colliders(&barriers->loose, colliders, true, bottom, top);
    for (size_t i = 0; i < gaskets->count; i++) {
        add_edge(&barriers->loose, &gaskets->items[i], bottom, top);
    }
    shelve(&barriers->moving, &barriers->loose, top);
    const BarrierLayer *a = &barriers->still;
    const BarrierLayer *b = &barriers->moving;
    barriers->top = a->top > b->top ? a->top : b->top;
    barriers->bottom = a->bottom < b->bottom ? a->bottom : b->bottom;
}

static BarrierRow layer_row(const BarrierLayer *layer, int32_t row, size_t axis) {
    if (row > layer->top || row < layer->bottom) {
        return (BarrierRow){0};
    }
    const uint32_t *start = layer->starts.items + 2 * (size_t)(layer->top - row) + axis;
    return (BarrierRow){layer->sorted.items + start[0], start[1] - start[0]};
}

BarrierRow barriers_of(Barriers *barriers, int32_t row, size_t axis) {
    const BarrierRow still = layer_row(&barriers->still, row, axis);
    const BarrierRow moving = layer_row(&barriers->moving, row, axis);
    if (still.count == 0 || moving.count == 0) {
        return still.count ? still : moving;
    }
    BarrierList *merged = &barriers->merged[axis];
    ARRAY_RESIZE(merged, still.count + moving.count);
    memcpy(merged->items, still.items, still.count * sizeof *still.items);
    for (size_t i = 0; i < moving.count; i++) {
        insert(merged->items, 0, still.count + i, moving.items[i]);
    }
    return (BarrierRow){merged->items, merged->count};
}

void barriers_free(Barriers *barriers) {
    ARRAY_FREE(&barriers->still.sorted);
    ARRAY_FREE(&barriers->still.starts);
    ARRAY_FREE(&barriers->moving.sorted);
    ARRAY_FREE(&barriers->moving.starts);
    ARRAY_FREE(&barriers->loose);
    ARRAY_FREE(&barriers->merged[0]);
    ARRAY_FREE(&barriers->merged[1]);
}
