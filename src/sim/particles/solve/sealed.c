#include "sim/particles/solve/sealed.h"

#include "sim/particles/grid/grid.h"

static void visit(Sealed *sealed, size_t cell) {
    uint8_t *bits = &sealed->flood.strips.items[cell / STRIP].reached;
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

void sealed_survey(const Sealed *sealed, const Kernels *kernels, const Mac *mac, StripRange range) {
    for (size_t strip = range.first; strip < range.end; strip++) {
        const size_t cell = strip * STRIP;
        sealed->flood.strips.items[strip] =
            mac->wet[strip] ? (FloodStrip){mac->wet[strip],
                                           kernels->positive(mac->anchor + cell),
                                           {kernels->positive(mac->link[0] + cell),
                                            kernels->positive(mac->link[1] + cell)}}
                            : (FloodStrip){0};
    }
}

void sealed_mend(Sealed *sealed, const Mac *mac, Vec2 gravity) {
    flood_spread(&sealed->flood, &mac->strips);
    for (size_t i = 0; i < sealed->flood.waiting.count; i++) {
        const size_t strip = sealed->flood.waiting.items[i];
        const FloodStrip *own = &sealed->flood.strips.items[strip];
        while (own->reached != own->region) {
            const uint32_t left = (uint32_t)(own->region ^ own->reached);
            mend_pocket(sealed, mac, strip * STRIP + (size_t)__builtin_ctz(left), gravity);
        }
    }
}

void sealed_free(Sealed *sealed) {
    flood_free(&sealed->flood);
    ARRAY_FREE(&sealed->pocket);
}
