#include "sim/bodies/contacts.h"

// In units: the gap at which things rest.
#define REST_GAP 0.03
#define FRICTION 0.4
// The share of an overlap that one substep undoes, and the most in units.
#define RECOVERY 0.2
#define MOST_RECOVERY 0.05
// In units a second.
#define TOLERANCE 1e-3
enum { MOST_ITERATIONS = 100 };

typedef struct ContactSearch {
    Bodies *bodies;
    const Colliders *colliders;
    uint32_t body;
    double dt, margin;
} ContactSearch;

// `normal` points towards the body.
static void add_contact(const ContactSearch *search, uint32_t other, Vec2 at, Vec2 normal,
                        double gap) {
    if (gap > search->margin) {
        return;
    }
    const double overlap = REST_GAP - gap;
    Contact contact = {{search->body, other},
                       .least_speed =
                           (overlap > 0 ? maths_min(overlap * RECOVERY, MOST_RECOVERY) : overlap) /
                           search->dt};
    for (size_t way = 0; way < 2; way++) {
        const Vec2 direction = way ? vec2_left(normal) : normal;
        double give = 0;
        for (size_t side = 0; side < 2; side++) {
            const uint32_t index = contact.colliders[side];
            const Triple arm = lever(&search->colliders->items.items[index], at,
                                     vec2_scale(direction, side ? -1 : 1));
            contact.levers[way][side] = arm;
            if (index < search->bodies->rigids.count) {
                give += triple_dot(arm, rigid_response(&search->bodies->rigids.items[index], arm));
            }
        }
        // A push straight at a hinge moves nothing.
        const double least_give = 1e-4 / search->bodies->rigids.items[search->body].weight;
        contact.masses[way] = give > least_give ? 1 / give : 0;
    }
    ARRAY_PUSH(&search->bodies->contacts, contact);
}

static bool is_beside(const HullEdge *edge, Vec2 point) {
    const double along = vec2_cross(vec2_sub(point, edge->a), edge->normal);
    return along >= 0 && along <= edge->length && edge->length > 0;
}

// One of the body's corners, against the edges of other colliders. The end of an edge counts only
// when nothing is nearer, or a corner would trip on the joints of a smooth wall.
static void touch_with_corner(const ContactSearch *search, size_t index) {
    const Collider *colliders = search->colliders->items.items;
    const HullCorner *corner = &search->bodies->corners.items[index];
    const Vec2 at = search->colliders->edges.items[index].a;
    const Vec2 root =
        vec2_along(at, pose_turn(colliders[search->body].pose, corner->inward), corner->depth);
    const HullEdge *nearest = NULL;
    double least = search->margin;
    for (size_t i = 0; i < search->bodies->near.count; i++) {
        const HullEdge *edge = search->bodies->near.items[i];
        const double height = edge_height(edge, at);
        if (fabs(height) > edge->radius + search->margin + corner->depth) {
            continue;
        }
        const bool crossed = edge_is_crossed(edge, root, at);
        const double side = edge_height(edge, crossed ? root : at) > 0 ? 1 : -1;
        if (side > 0 && colliders[edge->collider].kind == COLLIDER_BODY) {
            continue; // from within
        }
        const bool faces = crossed || is_beside(edge, at);
        const double gap =
            (faces ? side * height : vec2_length(edge_offset(edge, at))) - edge->radius;
        if (faces) {
            add_contact(search, edge->collider, at, vec2_scale(edge->normal, side), gap);
        }
        if (gap < least) {
            least = gap;
            nearest = faces ? NULL : edge;
        }
    }
    if (nearest) {
        add_contact(search, nearest->collider, at, vec2_unit(edge_offset(nearest, at)), least);
    }
}

// The end of a wall's edge, against the body's edges.
static void touch_with_end(const ContactSearch *search, const HullEdge *wall, Vec2 at) {
    const Collider *body = &search->colliders->items.items[search->body];
    if (vec2_distance(at, body->pose.origin) > body->span + wall->radius + search->margin) {
        return;
    }
    const bool inside = collider_encloses(search->colliders, body, at);
    const HullEdge *nearest = NULL;
    double least = HUGE_VAL;
    for (size_t i = body->first; i < body->end; i++) {
        const HullEdge *edge = &search->colliders->edges.items[i];
        const double depth = edge_height(edge, at);
        if (inside && vec2_length(edge_offset(edge, at)) < least) {
            least = vec2_length(edge_offset(edge, at));
            nearest = edge;
        } else if (!inside && depth <= 0 && is_beside(edge, at)) {
            add_contact(search, wall->collider, vec2_along(at, edge->normal, wall->radius),
                        edge->normal, -depth - wall->radius);
        }
    }
    if (nearest) {
        add_contact(search, wall->collider, at, nearest->normal, -least - wall->radius);
    }
}

static Vec2 disc_center(const ContactSearch *search, uint32_t body) {
    return pose_to_world(search->colliders->items.items[body].pose,
                         search->bodies->rigids.items[body].center);
}

static bool is_disc(const ContactSearch *search, uint32_t collider) {
    return collider < search->bodies->rigids.count &&
           search->bodies->rigids.items[collider].radius > 0;
}

// `offset` is to the disc's centre, from that of something round.
static void touch_round(const ContactSearch *search, uint32_t other, Vec2 offset,
                        double other_radius) {
    const double radius = search->bodies->rigids.items[search->body].radius;
    const Vec2 normal = vec2_unit(offset);
    add_contact(search, other, vec2_along(disc_center(search, search->body), normal, -radius),
                normal, vec2_length(offset) - radius - other_radius);
}

// The end of an edge counts unless the edge that it joins is nearer.
static void touch_with_disc(const ContactSearch *search) {
    const EdgeList *near = &search->bodies->near;
    const Vec2 center = disc_center(search, search->body);
    for (size_t i = 0; i < near->count; i++) {
        const HullEdge *edge = near->items[i];
        const Vec2 offset = edge_offset(edge, center);
        const Vec2 foot = vec2_sub(center, offset);
        bool counts = true;
        for (size_t k = 0; k < near->count && counts && !is_beside(edge, center); k++) {
            counts = vec2_length(edge_offset(near->items[k], foot)) > 1e-6 ||
                     vec2_length(edge_offset(near->items[k], center)) > vec2_length(offset) - 1e-9;
        }
        if (counts) {
            touch_round(search, edge->collider, offset, edge->radius);
        }
    }
    for (uint32_t other = 0; other < search->body; other++) {
        if (is_disc(search, other) && search->colliders->items.items[other].present) {
            touch_round(search, other, vec2_sub(center, disc_center(search, other)),
                        search->bodies->rigids.items[other].radius);
        }
    }
}

static void find_for_body(const ContactSearch *search) {
    const Collider *body = &search->colliders->items.items[search->body];
    const Vec2 origin = body->pose.origin;
    const double reach = body->span + search->margin;
    EdgeList *near = &search->bodies->near;
    colliders_near(search->colliders, box_grow((Box){origin, origin}, reach), near);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        const HullEdge *edge = near->items[i];
        if (edge->collider != search->body && !is_disc(search, edge->collider) &&
            vec2_length(edge_offset(edge, origin)) <= reach + edge->radius) {
            near->items[kept++] = edge;
        }
    }
    near->count = kept;
    if (is_disc(search, search->body)) {
        touch_with_disc(search);
        return;
    }
    for (size_t i = body->first; kept > 0 && i < body->end; i++) {
        touch_with_corner(search, i);
    }
    for (size_t i = 0; i < kept; i++) {
        const HullEdge *edge = near->items[i];
        if (edge->collider < search->bodies->rigids.count) {
            continue; // its own search has its corners
        }
        touch_with_end(search, edge, edge->a);
        if (i + 1 == kept || vec2_distance(near->items[i + 1]->a, edge->b) > 0) {
            touch_with_end(search, edge, edge->b);
        }
    }
}

void contacts_find(Bodies *bodies, double dt) {
    const Colliders *colliders = &bodies->colliders;
    double fastest = 0;
    for (size_t i = 0; i < colliders->items.count; i++) {
        fastest = maths_max(fastest, collider_top_speed(&colliders->items.items[i]));
    }
    bodies->contacts.count = 0;
    for (uint32_t i = 0; i < bodies->rigids.count; i++) {
        const double speed = fastest + collider_top_speed(&colliders->items.items[i]);
        if (colliders->items.items[i].present) {
            find_for_body(&(ContactSearch){bodies, colliders, i, dt, speed * dt + 10 * REST_GAP});
        }
    }
}

// Returns by how much it changed the speed.
static double solve_way(const Bodies *bodies, Colliders *colliders, Contact *contact, size_t way) {
    double speed = way ? 0 : -contact->least_speed;
    for (size_t side = 0; side < 2; side++) {
        speed += triple_dot(contact->levers[way][side],
                            collider_motion(&colliders->items.items[contact->colliders[side]]));
    }
    const double grip = FRICTION * contact->impulses[0];
    const double wanted = contact->impulses[way] - speed * contact->masses[way];
    const double total = way ? maths_clamp(wanted, -grip, grip) : maths_max(wanted, 0);
    const double more = total - contact->impulses[way];
    if (more == 0) {
        return 0;
    }
    contact->impulses[way] = total;
    for (size_t side = 0; side < 2 && contact->colliders[side] < bodies->rigids.count; side++) {
        Collider *collider = &colliders->items.items[contact->colliders[side]];
        const Triple response = rigid_response(&bodies->rigids.items[contact->colliders[side]],
                                               contact->levers[way][side]);
        collider_set_motion(collider, triple_along(collider_motion(collider), response, more));
    }
    return fabs(more) / contact->masses[way];
}

void contacts_solve(Bodies *bodies) {
    double change = HUGE_VAL;
    for (uint32_t round = 0; round < MOST_ITERATIONS && change > TOLERANCE; round++) {
        change = 0;
        for (size_t i = 0; i < bodies->contacts.count; i++) {
            Contact *contact = &bodies->contacts.items[i];
            change = maths_max(change, solve_way(bodies, &bodies->colliders, contact, 0));
            if (contact->impulses[0] > 0 || contact->impulses[1] != 0) {
                change = maths_max(change, solve_way(bodies, &bodies->colliders, contact, 1));
            }
        }
    }
}
