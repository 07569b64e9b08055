// The bodies' part in a step: gravity, contacts, the knocks of drops, and moving on.
#include "sim/particles/state.h"

#define HINGE_MASS 1e24
// In cells.
#define MOST_CORNER_DEPTH 1.5
// A body that fills this share of the circle around it is a disc.
#define ROUNDNESS 0.985
// The share of the way to the liquid's latest force that its estimate goes in a substep.
#define FORCE_FOLLOW 0.3

static Corner corner_of(const Edge *edges, size_t count, size_t index) {
    const Vec2 at = edges[index].a;
    const Vec2 inward =
        vec2_unit(vec2_add(edges[index].normal, edges[(index + count - 1) % count].normal));
    const Vec2 far = vec2_along(at, inward, 2 * MOST_CORNER_DEPTH);
    double nearest = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        const Edge *edge = &edges[(index + i) % count];
        double share = 0;
        if (segments_cross(at, far, edge->a, edge->b, &share)) {
            nearest = maths_min(nearest, share);
        }
    }
    return (Corner){inward, nearest * MOST_CORNER_DEPTH};
}

static Rigid rigid_of(const Body *body, const Edge *edges, size_t count) {
    double area = 0;
    double moment = 0;
    Vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Vec2 a = edges[i].a;
        const Vec2 b = edges[i].b;
        const double triangle = vec2_cross(a, b) / 2;
        area += triangle;
        sum = vec2_along(sum, vec2_add(a, b), triangle / 3);
        moment += triangle * (vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b)) / 6;
    }
    area = maths_max(area, 1e-12);
    const double weight = body->density * area;
    const double mass = body->hinged ? HINGE_MASS : weight;
    const Vec2 center = vec2_scale(sum, 1 / area);
    double radius = 0;
    for (size_t i = 0; i < count; i++) {
        radius = maths_max(radius, vec2_distance(edges[i].a, center));
    }
    return (Rigid){{{mass, mass, body->density * maths_max(moment, 1e-24)}},
                   weight,
                   center,
                   .radius = area > ROUNDNESS * MATHS_PI * radius * radius ? radius : 0};
}

void bodies_create(Particles *particles) {
    Bodies *bodies = &particles->bodies;
    for (size_t i = 0; i < particles->scene->bodies.count; i++) {
        const Body *body = &particles->scene->bodies.items[i];
        Collider *collider = &particles->colliders.items.items[i];
        const Edge *edges = particles->colliders.own.items + collider->first;
        const size_t count = collider->end - collider->first;
        ARRAY_PUSH(&bodies->rigids, rigid_of(body, edges, count));
        bodies->rigids.items[i].before = collider->pose;
        for (size_t corner = 0; corner < count; corner++) {
            ARRAY_PUSH(&bodies->corners, corner_of(edges, count, corner));
        }
        if (!body->hinged) {
            collider->velocity = vec2_scale(body->velocity, 1 / particles->units.cell);
        }
    }
}

void bodies_free(Bodies *bodies) {
    ARRAY_FREE(&bodies->rigids);
    ARRAY_FREE(&bodies->corners);
    ARRAY_FREE(&bodies->contacts);
    ARRAY_FREE(&bodies->ports);
    ARRAY_FREE(&bodies->couplings);
    ARRAY_FREE(&bodies->levers);
    ARRAY_FREE(&bodies->near);
}

void bodies_begin_step(Particles *particles) {
    for (size_t i = 0; i < particles->bodies.rigids.count; i++) {
        Collider *collider = &particles->colliders.items.items[i];
        particles->bodies.rigids.items[i].before = collider->pose;
        // One that has left the world stays where it is.
        if (!box_contains(box_grow(particles->bounds, collider->span), collider->pose.origin)) {
            colliders_set_present(&particles->colliders, i, false);
            collider_set_motion(collider, (Triple){{0}});
        }
    }
}

double bodies_top_speed(const Particles *particles) {
    double speed = 0;
    for (size_t i = 0; i < particles->bodies.rigids.count; i++) {
        speed = maths_max(speed, collider_top_speed(&particles->colliders.items.items[i]));
    }
    return speed;
}

// The impulse that would take a dry body from its velocity at the start to the one that it has.
static Triple impulse_so_far(const Rigid *rigid, const Collider *collider) {
    Triple impulse = triple_along(collider_motion(collider), rigid->start, -1);
    for (size_t k = 0; k < 3; k++) {
        impulse.at[k] = rigid->mass.at[k] < HINGE_MASS ? impulse.at[k] * rigid->mass.at[k] : 0;
    }
    return impulse;
}

// The pressure solve has to know that a body is held, so contacts are solved first with a guess at
// the liquid's force.
void bodies_plan(Particles *particles) {
    Bodies *bodies = &particles->bodies;
    const Substep *now = &particles->now;
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        Collider *collider = &particles->colliders.items.items[i];
        const Triple weight = lever(collider, pose_to_world(collider->pose, rigid->center),
                                    vec2_scale(now->gravity, rigid->weight));
        rigid->start = collider_motion(collider);
        const Triple response = rigid_response(rigid, triple_along(weight, rigid->liquid, 1));
        collider_set_motion(collider,
                            triple_along(rigid->start, response, collider->present ? now->dt : 0));
    }
    if (bodies->rigids.count > 0) {
        contacts_find(bodies, &particles->colliders, now->dt);
        contacts_solve(bodies, &particles->colliders);
    }
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        Collider *collider = &particles->colliders.items.items[i];
        rigid->impulse = triple_along(impulse_so_far(rigid, collider), rigid->liquid, -now->dt);
        collider_set_motion(collider, rigid->start);
    }
}

static void refresh_cuts(const Particles *particles, Band *band) {
    for (size_t i = 0; i < band->cuts.count; i++) {
        Cut *cut = &band->cuts.items[i];
        const Collider *collider = &particles->colliders.items.items[cut->collider];
        vec2_put(cut->velocity,
                 collider_velocity_at(collider, cut_point(&particles->grid.mac, cut)));
    }
}

void bodies_aim(Particles *particles) {
    Bodies *bodies = &particles->bodies;
    const double dt = particles->now.dt;
    if (bodies->rigids.count == 0) {
        return;
    }
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        const Triple liquid = triple_along(
            impulse_so_far(rigid, &particles->colliders.items.items[i]), rigid->impulse, -1);
        rigid->liquid = triple_along(rigid->liquid, rigid->liquid, -FORCE_FOLLOW);
        rigid->liquid = triple_along(rigid->liquid, liquid, FORCE_FOLLOW / dt);
    }
    contacts_solve(bodies, &particles->colliders);
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Collider *collider = &particles->colliders.items.items[i];
        if (particles->scene->bodies.items[i].hinged) {
            collider->velocity = vec2(0, 0);
        }
        collider->goal = pose_make(vec2_along(collider->pose.origin, collider->velocity, dt),
                                   collider->pose.angle + maths_degrees(collider->spin * dt));
    }
    bands_run(particles, refresh_cuts);
}

// Each knock counts what the body has gained from those before, so spray cannot make a light body
// faster than itself.
static void take_knock(Particles *particles, const Knock *knock) {
    const Rigid *rigid = &particles->bodies.rigids.items[knock->body];
    Collider *collider = &particles->colliders.items.items[knock->body];
    const Triple arm = lever(collider, knock->at, vec2_unit(knock->impulse));
    const Triple response = rigid_response(rigid, arm);
    const Triple motion = collider_motion(collider);
    const double approach =
        vec2_length(knock->impulse) - triple_dot(arm, triple_along(motion, rigid->start, -1));
    const double give =
        triple_dot(arm, response) +
        PARTICLES_PER_CELL / particle_substance(particles, knock->particle)->density;
    collider_set_motion(collider, triple_along(motion, response, maths_max(approach, 0) / give));
}

void bodies_take_knocks(Particles *particles) {
    for (size_t i = 0; i < particles->bodies.rigids.count; i++) {
        particles->bodies.rigids.items[i].start =
            collider_motion(&particles->colliders.items.items[i]);
    }
    for (size_t band = 0; band < particles->bands.count; band++) {
        Knocks *knocks = &particles->bands.items[band].knocks;
        for (size_t i = 0; i < knocks->count; i++) {
            // In a wet cell the pressure has spoken for it.
            const uint32_t cell = grid_cell_of(&particles->grid, knocks->items[i].particle);
            if (!(particles->grid.mac.depth[cell] > 0)) {
                take_knock(particles, &knocks->items[i]);
            }
        }
        knocks->count = 0;
    }
}

Pose bodies_pose(const Particles *particles, size_t index, double blend) {
    const Pose from = particles->bodies.rigids.items[index].before;
    const Pose to = particles->colliders.items.items[index].pose;
    return pose_pinned(body_anchor(&particles->scene->bodies.items[index]),
                       units_to_world(particles->units, vec2_lerp(from.origin, to.origin, blend)),
                       maths_lerp(from.angle, to.angle, blend));
}

void bodies_archive(Particles *particles, Archive *archive) {
    for (size_t i = 0; i < particles->bodies.rigids.count; i++) {
        Collider *collider = &particles->colliders.items.items[i];
        Pose pose = collider->pose;
        ARCHIVE_VALUE(archive, pose);
        ARCHIVE_VALUE(archive, collider->velocity);
        ARCHIVE_VALUE(archive, collider->spin);
        ARCHIVE_VALUE(archive, particles->bodies.rigids.items[i].before);
        ARCHIVE_VALUE(archive, particles->bodies.rigids.items[i].liquid);
        if (archive->mode == ARCHIVE_RESTORE) {
            colliders_move(&particles->colliders, i, pose, false);
            colliders_set_present(&particles->colliders, i, true);
        }
    }
}
