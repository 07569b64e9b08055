#include "sim/particles/sealed.h"

#include "sim/particles/grid.h"

static uint8_t positive_bits(const float *strip) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < STRIP; lane++) {
        bits |= (uint32_t)(strip[lane] > 0) << lane;
    }
    return (uint8_t)bits;
}

// Returns whether it reached any more cells.
static bool vent_strip(const Sealed *sealed, const Mac *mac, size_t strip) {
    uint8_t *vented = sealed->vented.items;
    if (vented[strip] == mac->wet[strip]) {
        return false;
    }
    const uint32_t joins = sealed->sideways.items[strip];
    const uint32_t up = mac->strips.up[strip];
    uint32_t bits =
        vented[strip] | (vented[mac->strips.down[strip]] & sealed->downwards.items[strip]) |
        (vented[up] & sealed->downwards.items[up]) | (vented[strip - 1] >> (STRIP - 1) & joins) |
        (vented[strip + 1] & sealed->sideways.items[strip + 1] & 1U) << (STRIP - 1);
    for (uint32_t before = 0; bits != before && bits != mac->wet[strip];) {
        before = bits;
        bits |= (bits << 1 & joins) | (bits & joins) >> 1;
    }
    const bool grew = bits != vented[strip];
    vented[strip] = (uint8_t)bits;
    return grew;
}

static void visit(Sealed *sealed, size_t cell) {
    uint8_t *bits = &sealed->vented.items[cell / STRIP];
    if (!(*bits >> cell % STRIP & 1)) {
        *bits = (uint8_t)(*bits | 1 << cell % STRIP);
        ARRAY_PUSH(&sealed->pocket, (uint32_t)cell);
    }
}

static void mend_pocket(Sealed *sealed, const Mac *mac, size_t start, Vec2 gravity) {
    sealed->pocket.count = 0;
    visit(sealed, start);
    size_t top = start;
    double inflow = 0;
    double excess = 0;
    for (size_t i = 0; i < sealed->pocket.count; i++) {
        const size_t cell = sealed->pocket.items[i];
        const Steps steps = strips_steps(&mac->strips, cell / STRIP);
        for (size_t a = 0; a < 2; a++) {
            if (mac->link[a][cell] > 0) {
                visit(sealed, cell + (size_t)steps.back[a]);
            }
            if (mac->link[a][cell + (size_t)steps.fore[a]] > 0) {
                visit(sealed, cell + (size_t)steps.fore[a]);
            }
        }
        inflow += mac->inflow[cell];
        excess += mac->excess[cell];
        top = vec2_dot(vec2_sub(cell_center(mac, cell), cell_center(mac, top)), gravity) < 0 ? cell
                                                                                             : top;
    }
    for (size_t i = 0; i < sealed->pocket.count; i++) {
        mac->inflow[sealed->pocket.items[i]] -= (float)(inflow / (double)sealed->pocket.count);
        mac->excess[sealed->pocket.items[i]] -= (float)(excess / (double)sealed->pocket.count);
    }
    mac->anchor[top] = 1;
}

void sealed_mend(Sealed *sealed, const Mac *mac, Vec2 gravity) {
    const size_t count = mac->strips.count;
    ARRAY_RESIZE(&sealed->vented, count + 2);
    ARRAY_RESIZE(&sealed->sideways, count + 2);
    ARRAY_RESIZE(&sealed->downwards, count + 2);
    for (size_t strip = 0; strip < count + 2; strip++) {
        const bool wet = mac->wet[strip] != 0;
        sealed->vented.items[strip] = wet ? positive_bits(mac->anchor + strip * STRIP) : 0;
        sealed->sideways.items[strip] = wet ? positive_bits(mac->link[0] + strip * STRIP) : 0;
        sealed->downwards.items[strip] = wet ? positive_bits(mac->link[1] + strip * STRIP) : 0;
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t strip = count; strip > 0; strip--) {
            grew |= vent_strip(sealed, mac, strip);
        }
        for (size_t strip = 1; strip <= count; strip++) {
            grew |= vent_strip(sealed, mac, strip);
        }
    }
    for (size_t strip = 1; strip <= count; strip++) {
        while (sealed->vented.items[strip] != mac->wet[strip]) {
            const uint32_t left = (uint32_t)(mac->wet[strip] ^ sealed->vented.items[strip]);
            mend_pocket(sealed, mac, strip * STRIP + (size_t)__builtin_ctz(left), gravity);
        }
    }
}

void sealed_free(Sealed *sealed) {
    ARRAY_FREE(&sealed->vented);
    ARRAY_FREE(&sealed->sideways);
    ARRAY_FREE(&sealed->downwards);
    ARRAY_FREE(&sealed->pocket);
}
