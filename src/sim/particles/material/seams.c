#include "sim/particles/material/seams.h"

// Whether a cell has jelly that was never joined to `own`.
static bool has_stranger(const Particles *particles, size_t cell, const Traits *own) {
    const Mac *mac = &particles->grid.mac;
    for (size_t k = 0; k < (size_t)mac->count[cell]; k++) {
        const uint32_t index = cell_particle(mac, cell, k);
        const Traits *other = &particles->store.traits.items[index];
        if ((other->object != own->object ||
             fabsf(other->born - own->born) > 2 * JELLY_SETTING_TIME) &&
            particle_substance(particles, index)->material == MATERIAL_JELLY) {
            return true;
        }
    }
    return false;
}

static bool is_seam(const Particles *particles, size_t cell, const Steps *steps) {
    const Mac *mac = &particles->grid.mac;
    const uint32_t first = cell_particle(mac, cell, 0);
    if (particle_substance(particles, first)->material != MATERIAL_JELLY) {
        return false;
    }
    const Traits *own = &particles->store.traits.items[first];
    bool seam = has_stranger(particles, cell, own);
    for (size_t a = 0; a < 2 && !seam; a++) {
        const size_t fore = cell + (size_t)steps->fore[a];
        seam = (mac->open[a][cell] > 0 &&
                has_stranger(particles, cell + (size_t)steps->back[a], own)) ||
               (mac->open[a][fore] > 0 && has_stranger(particles, fore, own));
    }
    return seam;
}

void seams_open(const Particles *particles, StripRange range) {
    const Mac *mac = &particles->grid.mac;
    if (!(particles->materials.mixture.present >> MATERIAL_JELLY & 1)) {
        return;
    }
    for (size_t strip = range.first; strip < range.end; strip++) {
        const Steps steps = strips_steps(&mac->strips, strip);
        for (uint32_t bits = mac->wet[strip]; bits; bits &= bits - 1) {
            const size_t cell = strip * STRIP + (size_t)__builtin_ctz(bits);
            if (mac->pressure[cell] <= 0 && mac->count[cell] > 0 &&
                is_seam(particles, cell, &steps)) {
                // As if air lay half a cell away on two sides.
                mac->anchor[cell] += 4 / particles->now.forcing.density;
                mac->excess[cell] = mac->excess[cell] > 0 ? mac->excess[cell] : 0;
            }
        }
    }
}
