#include "sim/particles/solids/evict.h"
#include "sim/particles/grid/bands.h"

// Whether a wall is in the way, or anything at all is at its end.
static bool is_barred(Particles *particles, Vec2 from, Vec2 to) {
    const Colliders *colliders = particles->colliders;
    colliders_near(colliders, box_grow(box_include((Box){from, from}, to), 2), &particles->near);
    for (size_t i = 0; i < particles->near.count; i++) {
        const HullEdge *edge = particles->near.items[i];
        const bool of_body = colliders->items.items[edge->collider].kind == COLLIDER_BODY;
        if ((!of_body && edge_is_crossed(edge, from, to)) ||
            vec2_length(edge_offset(edge, to)) < edge->radius + COLLIDE_SKIN / 2) {
            return true;
        }
    }
    return bodies_enclose(particles->bodies, to);
}

static void evict(Particles *particles, const Collider *body, size_t index) {
    Motion *motion = &particles->store.motions.items[index];
    const Vec2 from = vec2_of(motion->at);
    if (!collider_encloses(particles->colliders, body, from)) {
        return;
    }
    double nearest = HUGE_VAL;
    for (size_t i = body->first; i < body->end; i++) {
        const HullEdge *edge = &particles->colliders->edges.items[i];
        const Vec2 foot = vec2_sub(from, edge_offset(edge, from));
        const Vec2 ways[2] = {foot, vec2_lerp(edge->a, edge->b, 0.5)};
        for (size_t way = 0; way < 2; way++) {
            const Vec2 to = vec2_along(ways[way], edge->normal, -COLLIDE_SKIN);
            if (vec2_distance(from, to) < nearest && !is_barred(particles, from, to)) {
                nearest = vec2_distance(from, to);
                *motion = (Motion){0};
                vec2_put(motion->at, to);
                vec2_put(motion->velocity, collider_velocity_at(body, to));
                particles->store.homes.items[index] = collide_home(&particles->near, to);
            }
        }
    }
}

// A particle in a body sees no centre, or one whose cell the body's edges cut from within. One that
// is deeper than that falls to the edge.
static void evict_cell(Particles *particles, const WallCut *cut) {
    const Mac *mac = &particles->grid.mac;
    const Collider *body = &particles->colliders->items.items[cut->collider];
    for (size_t k = 0; cut->within && k < (size_t)mac->count[cut->cell]; k++) {
        evict(particles, body, cell_particle(mac, cut->cell, k));
    }
}

void evict_from_bodies(Particles *particles) {
    if (particles->bodies->rigids.count == 0) {
        return;
    }
    cuts_visit(particles, evict_cell);
    for (size_t i = 0; i < particles->grid.bins.orphans.count; i++) {
        const uint32_t index = particles->grid.bins.orphans.items[i];
        for (size_t body = 0; body < particles->bodies->rigids.count; body++) {
            evict(particles, &particles->colliders->items.items[body], index);
        }
    }
}
