// Rigid bodies. Body i moves collider i, whose origin is its hinge or else its centre of mass.
#pragma once

#include "scene/scene.h"
#include "sim/bodies/colliders.h"

// Along x, along y and counter-clockwise: a velocity with its spin, or an impulse with its moment.
typedef struct Triple {
    double at[3];
} Triple;

// A corner of a body, in its collider's frame.
typedef struct HullCorner {
    Vec2 inward;  // a unit vector that halves its angle
    double depth; // how far that way is surely inside
} HullCorner;

typedef struct Rigid {
    Triple mass;   // for one unit of depth; a hinge makes the first two as good as infinite
    double weight; // its true mass
    Vec2 center;   // of mass, in its collider's frame
    double radius; // if it is a disc, which rolls better than its outline would; else 0
    Pose before;   // when the step began
    Triple liquid; // the force that liquid has lately had on it
    // Of the substep in hand.
    Triple start;   // its velocity
    Triple impulse; // of gravity and of contacts
    // The Cholesky factor of its mass with that of the liquid that clings to it. A "scaled"
    // velocity or impulse is one in the coordinates that make this mass 1.
    double factor[3][3];
} Rigid;

// A point at which a body touches another collider, or may within the substep.
typedef struct Contact {
    uint32_t colliders[2]; // the first is a body
    Triple levers[2][2];   // [along the normal or the tangent][collider]
    double masses[2], impulses[2];
    double least_speed; // of parting
} Contact;

typedef struct Bodies {
    const Scene *scene;
    Units units;
    Colliders colliders;
    ARRAY(Rigid) rigids;
    ARRAY(HullCorner) corners; // one for the start of each of their edges
    ARRAY(Contact) contacts;
    EdgeList near;
} Bodies;

static inline Triple triple_along(Triple from, Triple direction, double amount) {
    for (size_t k = 0; k < 3; k++) {
        from.at[k] += direction.at[k] * amount;
    }
    return from;
}

static inline double triple_dot(Triple a, Triple b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

// What an impulse at a point is to a collider. For a unit one, its product with the collider's
// velocity is the point's speed that way.
static inline Triple lever(const Collider *collider, Vec2 point, Vec2 impulse) {
    return (Triple){
        {impulse.x, impulse.y, vec2_cross(vec2_sub(point, collider->pose.origin), impulse)}};
}

static inline Triple collider_motion(const Collider *collider) {
    return (Triple){{collider->velocity.x, collider->velocity.y, collider->spin}};
}

static inline void collider_set_motion(Collider *collider, Triple motion) {
    collider->velocity = vec2(motion.at[0], motion.at[1]);
    collider->spin = motion.at[2];
}

// The change in velocity that an impulse gives a body that is dry.
static inline Triple rigid_response(const Rigid *rigid, Triple impulse) {
    for (size_t k = 0; k < 3; k++) {
        impulse.at[k] /= rigid->mass.at[k];
    }
    return impulse;
}

static inline Triple rigid_scaled(const Rigid *rigid, Triple impulse) {
    for (size_t k = 0; k < 3; k++) {
        for (size_t j = 0; j < k; j++) {
            impulse.at[k] -= rigid->factor[k][j] * impulse.at[j];
        }
        impulse.at[k] /= rigid->factor[k][k];
    }
    return impulse;
}

static inline Triple rigid_unscaled(const Rigid *rigid, Triple velocity) {
    for (size_t k = 3; k-- > 0;) {
        for (size_t j = k + 1; j < 3; j++) {
            velocity.at[k] -= rigid->factor[j][k] * velocity.at[j];
        }
        velocity.at[k] /= rigid->factor[k][k];
    }
    return velocity;
}
