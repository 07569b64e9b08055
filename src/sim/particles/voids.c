// A small hole in the liquid is an accident of where particles lie, or a gap that a body has just
// opened. As air it would have no pressure, and implode. So it counts as wet, and the shift closes
// it.
#include "sim/particles/state.h"

enum { ALL = (1 << STRIP) - 1 };

static uint8_t open_bits(const Mac *mac, size_t strip, size_t axis) {
    return mac->walled[strip] ? positive_bits(mac->open[axis] + strip * STRIP) : ALL;
}

// Air is what is empty and clear of walls, and what lies at the edge of the grid.
static void find_air(const Particles *particles, Band *band) {
    const Mac *mac = &particles->grid.mac;
    const Strips *strips = &mac->strips;
    for (size_t strip = band->range.first; strip < band->range.end; strip++) {
        const StripKey key = strips->keys[strip];
        const uint32_t first = strips->keys[strip - 1] + 1 != key;
        const uint32_t last = (uint32_t)(strips->keys[strip + 1] != key + 1) << (STRIP - 1);
        const uint8_t dry = (uint8_t)~mac->wet[strip];
        FloodStrip own = {
            dry, dry, {(uint8_t)(open_bits(mac, strip, 0) & ~first), open_bits(mac, strip, 1)}};
        if (dry && strips->up[strip] && strips->down[strip]) {
            const uint32_t sideways = open_bits(mac, strip, 0);
            const uint32_t clear =
                sideways &
                (sideways >> 1 | (mac->open[0][(strip + 1) * STRIP] > 0 ? ALL / 2 + 1 : 0)) &
                own.joined[1] & open_bits(mac, strips->up[strip], 1);
            own.reached &= (uint8_t)((clear & ~(uint32_t)positive_bits(mac->fill + strip * STRIP)) |
                                     first | last);
        }
        particles->flood.strips.items[strip] = own;
    }
}

void voids_fill(Particles *particles) {
    const Mac *mac = &particles->grid.mac;
    Flood *flood = &particles->flood;
    flood_begin(flood, &mac->strips);
    bands_run(particles, find_air);
    if (flood_spread(flood, &mac->strips)) {
        return;
    }
    // Of what air does not reach, the inside of a solid is not reached by liquid either.
    for (size_t strip = 1; strip <= mac->strips.count; strip++) {
        FloodStrip *own = &flood->strips.items[strip];
        own->region = (uint8_t)~own->reached;
        own->reached = mac->wet[strip];
    }
    flood_spread(flood, &mac->strips);
    for (size_t strip = 1; strip <= mac->strips.count; strip++) {
        const uint8_t wet = flood->strips.items[strip].reached;
        for (uint32_t bits = wet ^ mac->wet[strip]; bits; bits &= bits - 1) {
            mac->depth[strip * STRIP + (size_t)__builtin_ctz(bits)] = 1;
        }
        mac->wet[strip] = wet;
    }
}
