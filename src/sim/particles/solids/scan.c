#include "sim/particles/solids/scan.h"

// The most strips in one search.
enum { RUN = 48 };

void scan_begin(Scan *scan, const Colliders *colliders, const Strips *strips, double margin) {
    scan->colliders = colliders;
    scan->strips = strips;
    scan->margin = margin;
    scan->end = 0;
}

// Of the part of the edge that is within `reach` of the row.
static Interval span_of(const HullEdge *edge, double y, double reach) {
    const Vec2 run = vec2_sub(edge->b, edge->a);
    double ends[2] = {edge->a.x, edge->b.x};
    for (size_t i = 0; fabs(run.y) > reach && i < 2; i++) {
        ends[i] =
            edge->a.x + run.x * maths_clamp((y + (i ? reach : -reach) - edge->a.y) / run.y, 0, 1);
    }
    return (Interval){maths_min(ends[0], ends[1]) - reach, maths_max(ends[0], ends[1]) + reach};
}

static void search(Scan *scan, size_t first) {
    const StripKey *keys = scan->strips->keys;
    scan->end = first + RUN <= scan->strips->count ? first + RUN : scan->strips->count + 1;
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    for (size_t strip = first; strip < scan->end; strip++) {
        left = (uint32_t)keys[strip] < left ? (uint32_t)keys[strip] : left;
        right = (uint32_t)keys[strip] > right ? (uint32_t)keys[strip] : right;
    }
    const Box centers = {{strip_x(left) + 0.5, strip_y(keys[first]) + 0.5},
                         {strip_x(right) + (STRIP - 0.5), strip_y(keys[scan->end - 1]) + 0.5}};
    colliders_near(scan->colliders, box_grow(centers, scan->margin), &scan->found);
    ARRAY_RESERVE(&scan->spans, scan->found.count);
    ARRAY_RESERVE(&scan->near, scan->found.count);
}

static void enter_row(Scan *scan, int32_t row) {
    const double y = row + 0.5;
    scan->row = row;
    scan->spans.count = 0;
    for (size_t i = 0; i < scan->found.count; i++) {
        const HullEdge *edge = scan->found.items[i];
        const double reach =
            scan->margin + edge->radius + scan->colliders->items.items[edge->collider].travel;
        if (maths_min(edge->a.y, edge->b.y) <= y + reach &&
            maths_max(edge->a.y, edge->b.y) >= y - reach) {
            scan->spans.items[scan->spans.count++] = (EdgeOnRow){edge, span_of(edge, y, reach)};
        }
    }
}

const EdgeList *scan_strip(Scan *scan, size_t strip) {
    const StripKey key = scan->strips->keys[strip];
    const bool searched = strip < scan->end;
    if (!searched) {
        search(scan, strip);
    }
    if (!searched || strip_y(key) != scan->row) {
        enter_row(scan, strip_y(key));
    }
    const double left = strip_x(key) + 0.5;
    size_t count = 0;
    for (size_t i = 0; i < scan->spans.count; i++) {
        const EdgeOnRow *span = &scan->spans.items[i];
        scan->near.items[count] = span->edge;
        count += (size_t)((span->x.high >= left) & (span->x.low <= left + (STRIP - 1)));
    }
    scan->near.count = count;
    return &scan->near;
}

void scan_free(Scan *scan) {
    ARRAY_FREE(&scan->found);
    ARRAY_FREE(&scan->spans);
    ARRAY_FREE(&scan->near);
}
