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

// The velocity that a particle would read back from the grid if nothing acted on it.
static double carried_at(const Mac *mac, size_t cell, Vec2 at, size_t a) {
    const Steps steps = strips_steps(&mac->strips, cell / STRIP);
    const Vec2 offset = vec2_sub(at, cell_center(mac, cell));
    const double along = maths_clamp(vec2_part(offset, a) + 0.5, 0, 1);
    const double across = maths_clamp(vec2_part(offset, 1 - a), -0.5, 0.5);
    double sum = 0;
    double weights = 1e-20;
    for (size_t i = 0; i < 4; i++) {
        const ptrdiff_t aside = across < 0 ? steps.back[1 - a] : steps.fore[1 - a];
        const size_t face = cell + (size_t)((i % 2 ? steps.fore[a] : 0) + (i / 2 ? aside : 0));
        const double weight =
            (i % 2 ? along : 1 - along) * (i / 2 ? fabs(across) : 1 - fabs(across));
        if (mac->weight[a][face] > 0) {
            sum += weight * mac->carried[a][face];
            weights += weight;
        }
    }
    return sum / weights;
}

static JellyPiece *piece_of(const Particles *particles, size_t index) {
    return particle_substance(particles, index)->material == MATERIAL_JELLY
               ? &particles->pieces.items[particles->store.traits.items[index].object]
               : NULL;
}

// Only what draws both towards each other is theirs; the rest is a liquid's or a wall's.
static void free_pair(JellyPiece *a, JellyPiece *b) {
    const Vec2 way = vec2_unit(vec2_sub(box_center(b->box), box_center(a->box)));
    const double drag = maths_min(vec2_dot(a->drag, way), -vec2_dot(b->drag, way));
    if (drag > 0) {
        a->drag = vec2_along(a->drag, way, -drag);
        b->drag = vec2_along(b->drag, way, drag);
        a->kick = vec2_along(a->kick, way, -drag / a->mass);
        b->kick = vec2_along(b->kick, way, drag / b->mass);
    }
}

// Calls `meet`, if given, for each two pieces that may share a face. Returns whether any do.
static bool visit_pairs(const Particles *particles, void (*meet)(JellyPiece *, JellyPiece *)) {
    JellyPiece *pieces = particles->pieces.items;
    bool any = false;
    for (size_t a = 0; a < particles->pieces.count; a++) {
        for (size_t b = 0; b < a && pieces[a].mass > 0; b++) {
            if (pieces[b].mass > 0 && box_overlaps(box_grow(pieces[a].box, 2), pieces[b].box)) {
                any = true;
                if (meet) {
                    meet(&pieces[a], &pieces[b]);
                }
            }
        }
    }
    return any;
}

void seams_feel_drag(Particles *particles) {
    const Store *store = &particles->store;
    ARRAY_RESIZE(&particles->pieces, particles->scene->objects.count);
    for (size_t i = 0; i < particles->pieces.count; i++) {
        particles->pieces.items[i] = (JellyPiece){.box = box_empty()};
    }
    for (size_t i = 0; i < store->motions.count; i++) {
        JellyPiece *piece = piece_of(particles, i);
        if (piece) {
            piece->box = box_include(piece->box, vec2_of(store->motions.items[i].at));
            piece->mass++;
        }
    }
    if (!visit_pairs(particles, NULL)) {
        particles->pieces.count = 0;
        return;
    }
    const Mac *mac = &particles->grid.mac;
    for (size_t i = 0; i < store->motions.count; i++) {
        JellyPiece *piece = piece_of(particles, i);
        const uint32_t cell = grid_cell_of(&particles->grid, i);
        const Vec2 at = vec2_of(store->motions.items[i].at);
        if (piece && cell >= STRIP) {
            const Vec2 read = {carried_at(mac, cell, at, 0), carried_at(mac, cell, at, 1)};
            piece->drag =
                vec2_add(piece->drag, vec2_sub(read, vec2_of(store->motions.items[i].velocity)));
        }
    }
    visit_pairs(particles, free_pair);
}

void seams_part(Particles *particles) {
    for (size_t i = 0; particles->pieces.count > 0 && i < particles->store.motions.count; i++) {
        const JellyPiece *piece = piece_of(particles, i);
        float *velocity = particles->store.motions.items[i].velocity;
        if (piece) {
            vec2_put(velocity, vec2_add(vec2_of(velocity), piece->kick));
        }
    }
}
