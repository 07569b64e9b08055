#include "sim/bodies/bodies.h"

#include <assert.h>

#include "sim/bodies/contacts.h"

#define HINGE_MASS 1e24
// In units.
#define MOST_CORNER_DEPTH 1.5
// A body that fills this share of the circle around it is a disc.
#define ROUNDNESS 0.985
// The share of the way to the liquid's latest force that its estimate goes in a substep.
#define FORCE_FOLLOW 0.3

static HullCorner corner_of(const HullEdge *edges, size_t count, size_t index) {
    const Vec2 at = edges[index].a;
    const Vec2 inward =
        vec2_unit(vec2_add(edges[index].normal, edges[(index + count - 1) % count].normal));
    const Vec2 far = vec2_along(at, inward, 2 * MOST_CORNER_DEPTH);
    double nearest = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        const HullEdge *edge = &edges[(index + i) % count];
        double share = 0;
        if (segments_cross(at, far, edge->a, edge->b, &share)) {
            nearest = maths_min(nearest, share);
        }
    }
    return (HullCorner){inward, nearest * MOST_CORNER_DEPTH};
}

static Rigid rigid_of(const Body *body, const HullEdge *edges, size_t count) {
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

Bodies *bodies_create(const Scene *scene) {
    const double cell = 2 * scene->particles.spacing;
    const Vec2 middle = box_is_empty(scene->extent) ? vec2(0, 0) : box_center(scene->extent);
    // A whole number of coarse cells, so that an object added to a scene does not move the grid.
    const double pitch = 1024 * cell;
    Bodies *bodies = mem_alloc(1, sizeof *bodies);
    *bodies = (Bodies){
        scene, .units = {{round(middle.x / pitch) * pitch, round(middle.y / pitch) * pitch}, cell}};
    scenery_build(bodies);
    for (size_t i = 0; i < bodies->scene->bodies.count; i++) {
        const Body *body = &bodies->scene->bodies.items[i];
        Collider *collider = &bodies->colliders.items.items[i];
        const HullEdge *edges = bodies->colliders.own.items + collider->first;
        const size_t count = collider->end - collider->first;
        ARRAY_PUSH(&bodies->rigids, rigid_of(body, edges, count));
        bodies->rigids.items[i].before = collider->pose;
        for (size_t corner = 0; corner < count; corner++) {
            ARRAY_PUSH(&bodies->corners, corner_of(edges, count, corner));
        }
        if (!body->hinged) {
            collider->velocity = vec2_scale(body->velocity, 1 / bodies->units.size);
        }
    }
    return bodies;
}

void bodies_destroy(Bodies *bodies) {
    if (!bodies) {
        return;
    }
    colliders_free(&bodies->colliders);
    ARRAY_FREE(&bodies->rigids);
    ARRAY_FREE(&bodies->corners);
    ARRAY_FREE(&bodies->contacts);
    ARRAY_FREE(&bodies->near);
    mem_free(bodies);
}

void bodies_begin_step(Bodies *bodies, Box bounds) {
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Collider *collider = &bodies->colliders.items.items[i];
        bodies->rigids.items[i].before = collider->pose;
        // One that has left the world stays where it is.
        if (!box_contains(box_grow(bounds, collider->span), collider->pose.origin)) {
            colliders_set_present(&bodies->colliders, i, false);
            collider_set_motion(collider, (Triple){{0}});
        }
    }
}

double bodies_top_speed(const Bodies *bodies) {
    double speed = 0;
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        speed = maths_max(speed, collider_top_speed(&bodies->colliders.items.items[i]));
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

// The liquid has to know that a body is held, so contacts are solved first with a guess at its
// force.
void bodies_plan(Bodies *bodies, Vec2 gravity, double dt) {
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        Collider *collider = &bodies->colliders.items.items[i];
        const Triple weight = lever(collider, pose_to_world(collider->pose, rigid->center),
                                    vec2_scale(gravity, rigid->weight));
        rigid->start = collider_motion(collider);
        const Triple response = rigid_response(rigid, triple_along(weight, rigid->liquid, 1));
        collider_set_motion(collider,
                            triple_along(rigid->start, response, collider->present ? dt : 0));
    }
    if (bodies->rigids.count > 0) {
        contacts_find(bodies, dt);
        contacts_solve(bodies);
    }
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        Collider *collider = &bodies->colliders.items.items[i];
        rigid->impulse = triple_along(impulse_so_far(rigid, collider), rigid->liquid, -dt);
        collider_set_motion(collider, rigid->start);
        for (size_t k = 0; k < 9; k++) {
            rigid->factor[k / 3][k % 3] = k / 3 == k % 3 ? rigid->mass.at[k / 3] : 0;
        }
    }
}

void rigid_add_mass(Rigid *rigid, Triple arm, double mass) {
    for (size_t k = 0; k < 9; k++) {
        rigid->factor[k / 3][k % 3] += mass * arm.at[k / 3] * arm.at[k % 3];
    }
}

void rigid_factorise(Rigid *rigid) {
    double(*matrix)[3] = rigid->factor;
    for (size_t k = 0; k < 3; k++) {
        for (size_t j = 0; j <= k; j++) {
            double sum = matrix[k][j];
            for (size_t i = 0; i < j; i++) {
                sum -= matrix[k][i] * matrix[j][i];
            }
            matrix[k][j] = j == k ? sqrt(maths_max(sum, 1e-12 * matrix[k][k])) : sum / matrix[j][j];
        }
    }
}

void bodies_push(Bodies *bodies, size_t body, Triple scaled) {
    Collider *collider = &bodies->colliders.items.items[body];
    const Triple change = rigid_unscaled(&bodies->rigids.items[body], scaled);
    collider_set_motion(collider, triple_along(collider_motion(collider), change, 1));
}

void bodies_aim(Bodies *bodies, double dt) {
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Rigid *rigid = &bodies->rigids.items[i];
        const Triple liquid = triple_along(impulse_so_far(rigid, &bodies->colliders.items.items[i]),
                                           rigid->impulse, -1);
        rigid->liquid = triple_along(rigid->liquid, rigid->liquid, -FORCE_FOLLOW);
        rigid->liquid = triple_along(rigid->liquid, liquid, FORCE_FOLLOW / dt);
    }
    contacts_solve(bodies);
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Collider *collider = &bodies->colliders.items.items[i];
        if (bodies->scene->bodies.items[i].hinged) {
            collider->velocity = vec2(0, 0);
        }
        collider->goal = pose_make(vec2_along(collider->pose.origin, collider->velocity, dt),
                                   collider->pose.angle + maths_degrees(collider->spin * dt));
        bodies->rigids.items[i].start = collider_motion(collider);
        assert(isfinite(collider_top_speed(collider)));
    }
}

// Each knock counts what the body has gained from those before, so spray cannot make a light body
// faster than itself.
void bodies_knock(Bodies *bodies, size_t body, Vec2 at, Vec2 velocity, double lightness) {
    const Rigid *rigid = &bodies->rigids.items[body];
    Collider *collider = &bodies->colliders.items.items[body];
    const Triple arm = lever(collider, at, vec2_unit(velocity));
    const Triple response = rigid_response(rigid, arm);
    const Triple motion = collider_motion(collider);
    const double approach =
        vec2_length(velocity) - triple_dot(arm, triple_along(motion, rigid->start, -1));
    const double give = triple_dot(arm, response) + lightness;
    collider_set_motion(collider, triple_along(motion, response, maths_max(approach, 0) / give));
}

Pose bodies_pose(const Bodies *bodies, size_t index, double blend) {
    const Pose from = bodies->rigids.items[index].before;
    const Pose to = bodies->colliders.items.items[index].pose;
    return pose_pinned(body_anchor(&bodies->scene->bodies.items[index]),
                       units_to_world(bodies->units, vec2_lerp(from.origin, to.origin, blend)),
                       maths_lerp(from.angle, to.angle, blend));
}

void bodies_archive(Bodies *bodies, Archive *archive) {
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        Collider *collider = &bodies->colliders.items.items[i];
        Pose pose = collider->pose;
        ARCHIVE_VALUE(archive, pose);
        ARCHIVE_VALUE(archive, collider->velocity);
        ARCHIVE_VALUE(archive, collider->spin);
        ARCHIVE_VALUE(archive, bodies->rigids.items[i].before);
        ARCHIVE_VALUE(archive, bodies->rigids.items[i].liquid);
        if (archive->mode == ARCHIVE_RESTORE) {
            colliders_move(&bodies->colliders, i, pose, false);
            colliders_set_present(&bodies->colliders, i, true);
        }
    }
}

bool bodies_enclose(const Bodies *bodies, Vec2 at) {
    for (size_t i = 0; i < bodies->rigids.count; i++) {
        if (collider_encloses(&bodies->colliders, &bodies->colliders.items.items[i], at)) {
            return true;
        }
    }
    return false;
}
