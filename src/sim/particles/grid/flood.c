#include "sim/particles/grid/flood.h"

void flood_begin(Flood *flood, const Strips *strips) {
    ARRAY_RESIZE(&flood->strips, strips->count + 2);
    flood->strips.items[0] = flood->strips.items[strips->count + 1] = (FloodStrip){0};
}

// Returns whether it reached any more cells.
static bool spread_into(FloodStrip *all, const Strips *strips, size_t strip) {
    FloodStrip *here = &all[strip];
    const FloodStrip *above = &all[strips->up[strip]];
    const uint32_t joins = here->joined[0];
    uint32_t bits = here->reached | (all[strips->down[strip]].reached & here->joined[1]) |
                    (above->reached & above->joined[1]) |
                    (here[-1].reached >> (STRIP - 1) & joins) |
                    (here[1].reached & here[1].joined[0] & 1U) << (STRIP - 1);
    bits &= here->region;
    for (uint32_t before = 0; bits != before && bits != here->region;) {
        before = bits;
        bits |= ((bits << 1 & joins) | (bits & joins) >> 1) & here->region;
    }
    const bool grew = bits != here->reached;
    here->reached = (uint8_t)bits;
    return grew;
}

bool flood_spread(Flood *flood, const Strips *strips) {
    FloodStrip *all = flood->strips.items;
    ARRAY_RESERVE(&flood->waiting, strips->count);
    uint32_t *waiting = flood->waiting.items;
    size_t count = 0;
    for (size_t strip = strips->count; strip > 0; strip--) {
        if (all[strip].reached != all[strip].region) {
            spread_into(all, strips, strip);
            waiting[count] = (uint32_t)strip;
            count += all[strip].reached != all[strip].region;
        }
    }
    for (bool grew = true; grew && count > 0;) {
        grew = false;
        for (size_t i = count; i-- > 0;) {
            grew |= spread_into(all, strips, waiting[i]);
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            grew |= spread_into(all, strips, waiting[i]);
            waiting[kept] = waiting[i];
            kept += all[waiting[i]].reached != all[waiting[i]].region;
        }
        count = kept;
    }
    flood->waiting.count = count;
    return count == 0;
}

void flood_free(Flood *flood) {
    ARRAY_FREE(&flood->strips);
    ARRAY_FREE(&flood->waiting);
}
