// A rigid body: its shape, what it is made of, and what holds it. All is in its own frame, whose
// origin is the middle of its bounding box.
#pragma once

#include "geom/bulk.h"
#include "scene/objects.h"

typedef enum BodyMaterial {
    BODY_WOOD,
    BODY_CORK,
    BODY_ICE,
    BODY_PLASTIC,
    BODY_ALUMINIUM,
    BODY_IRON,
    BODY_STONE,
    BODY_GOLD,
    BODY_PLAIN,
} BodyMaterial;

// A bay in its outline that can keep level liquid out, or in: the inside of a boat.
typedef struct Hollow {
    Outline inside; // counter-clockwise; its first and last points are its lips
} Hollow;

typedef struct Hinge {
    bool present;
    Vec2 at;
    uint32_t to; // the other body, or SCENE_NONE if the point stays where it starts
    Track motor; // degrees a second; not given means that it turns freely
} Hinge;

typedef struct Rope {
    double length; // 0 for no rope
    Vec2 from;     // where it is tied on
    uint32_t to;   // the body at its other end, or SCENE_NONE
    Track at;      // that end: in that body's frame, or else in the world
} Rope;

typedef struct Body {
    uint32_t object;
    Bulk bulk;     // pieces that do not touch, and move as one
    Outline hull;  // convex, around them
    double volume; // ml
    Balance balance;
    const Hollow *hollows;
    size_t hollow_count;
    Pose pose; // at the start
    Vec2 velocity;
    uint32_t overlaps; // a vessel across whose glass it starts, so that the two never meet; or
                       // SCENE_NONE
    Track density;     // g/ml
    double bounce, friction;
    Hinge hinge;
    Rope rope;
    BodyMaterial material;
    Track color;
    Artwork front;
} Body;

// Sets `hull`, `volume`, `balance` and `hollows`, from `bulk` and `pose`.
void body_measure(Arena *arena, Body *body);
// Where a level meets its hull, measured to the left of `up`.
Interval body_chord(const Body *body, Vec2 up, double level);
// Where a line from its centre of mass leaves its hull.
Vec2 body_edge_towards(const Body *body, Vec2 direction);

static inline bool body_is_pinned(const Body *body) {
    return body->hinge.present && body->hinge.to == SCENE_NONE;
}

// The point that it turns about.
static inline Vec2 body_anchor(const Body *body) {
    return body_is_pinned(body) ? body->hinge.at : body->balance.center;
}

static inline Bulk hollow_bulk(const Body *body, const Hollow *hollow) {
    return (Bulk){&hollow->inside, 1, body->bulk.form, body->bulk.depth, 0};
}

// Of `ml` of liquid in it.
static inline double hollow_level(const Body *body, const Hollow *hollow, Vec2 up, double ml) {
    return cavity_level(&(Cavity){hollow->inside, body->bulk.form, body->bulk.depth, 0}, up, ml);
}
