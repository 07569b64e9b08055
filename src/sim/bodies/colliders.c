#include "sim/bodies/colliders.h"

// Every edge is a little wider than asked, so that no line slips between two of them,
// and so that a face at a round number does not run exactly through round points.
#define EXTRA_RADIUS 1.0137e-3
enum { TREE_DEPTH = 64 };

void colliders_begin(Colliders *colliders, ColliderKind kind, uint32_t index, Pose pose) {
    const size_t first = colliders->own.count;
    ARRAY_PUSH(&colliders->items,
               (Collider){kind, index, first, first, true, .pose = pose, .goal = pose});
}

void colliders_add_edge(Colliders *colliders, Vec2 a, Vec2 b, double radius) {
    const double length = vec2_distance(a, b);
    const Vec2 normal = length > 0 ? vec2_left(vec2_unit(vec2_sub(b, a))) : vec2(0, 1);
    const uint32_t index = (uint32_t)colliders->items.count - 1;
    Collider *collider = &colliders->items.items[index];
    ARRAY_PUSH(&colliders->own, (HullEdge){a, b, normal, length, radius + EXTRA_RADIUS, index});
    collider->end++;
    collider->span = maths_max(collider->span, maths_max(vec2_length(a), vec2_length(b)) + radius);
}

static void place(Colliders *colliders, const Collider *collider) {
    Box *tree = colliders->tree.items;
    for (size_t i = collider->first; i < collider->end; i++) {
        HullEdge edge = colliders->own.items[i];
        edge.a = pose_to_world(collider->pose, edge.a);
        edge.b = pose_to_world(collider->pose, edge.b);
        edge.normal = pose_turn(collider->pose, edge.normal);
        colliders->edges.items[i] = edge;
        const Box box =
            box_grow(box_include((Box){edge.a, edge.a}, edge.b), edge.radius + collider->travel);
        tree[colliders->leaves + i] = collider->present ? box : box_empty();
    }
    size_t last = colliders->leaves + collider->end - 1;
    for (size_t first = (colliders->leaves + collider->first) / 2; first > 0; first /= 2) {
        last /= 2;
        for (size_t node = first; node <= last; node++) {
            tree[node] = box_union(tree[2 * node], tree[2 * node + 1]);
        }
    }
}

void colliders_finish(Colliders *colliders) {
    colliders->leaves = 1;
    while (colliders->leaves <= colliders->own.count) {
        colliders->leaves *= 2;
    }
    ARRAY_RESIZE(&colliders->edges, colliders->own.count);
    ARRAY_RESIZE(&colliders->tree, 2 * colliders->leaves);
    for (size_t node = 0; node < colliders->tree.count; node++) {
        colliders->tree.items[node] = box_empty();
    }
    for (size_t i = 0; i < colliders->items.count; i++) {
        place(colliders, &colliders->items.items[i]);
    }
}

void colliders_free(Colliders *colliders) {
    ARRAY_FREE(&colliders->items);
    ARRAY_FREE(&colliders->own);
    ARRAY_FREE(&colliders->edges);
    ARRAY_FREE(&colliders->tree);
}

void collider_aim(Collider *collider, Pose pose, double dt) {
    collider->goal = pose;
    collider->velocity = vec2_scale(vec2_sub(pose.origin, collider->pose.origin), 1 / dt);
    collider->spin = maths_radians(pose.angle - collider->pose.angle) / dt;
    // The origin moved along a chord; this is the tangent at its start.
    const Pose back = pose_make(vec2(0, 0), (collider->pose.angle - pose.angle) / 2);
    collider->velocity = pose_turn(back, collider->velocity);
}

void colliders_move(Colliders *colliders, size_t index, Pose pose, bool swept) {
    Collider *collider = &colliders->items.items[index];
    const double turn = pose.angle - collider->pose.angle;
    const double travel = vec2_distance(pose.origin, collider->pose.origin) +
                          maths_min(fabs(maths_radians(turn)), 2) * collider->span;
    if (travel == 0 && collider->travel == 0) {
        return;
    }
    collider->carry = pose_pinned(collider->pose.origin, pose.origin, turn);
    collider->travel = swept ? travel : 0;
    collider->pose = pose;
    place(colliders, collider);
}

void colliders_advance(Colliders *colliders) {
    for (size_t i = 0; i < colliders->items.count; i++) {
        colliders_move(colliders, i, colliders->items.items[i].goal, true);
    }
}

void colliders_set_present(Colliders *colliders, size_t index, bool present) {
    Collider *collider = &colliders->items.items[index];
    if (collider->present != present) {
        collider->present = present;
        place(colliders, collider);
    }
}

// A long slanted edge has a large box, most of which it is nowhere near.
static bool line_meets(const HullEdge *edge, double margin, Box box) {
    const Vec2 size = box_size(box);
    const double reach = (fabs(edge->normal.x) * size.x + fabs(edge->normal.y) * size.y) / 2;
    return fabs(vec2_dot(edge->normal, vec2_sub(box_center(box), edge->a))) <= reach + margin;
}

void colliders_near(const Colliders *colliders, Box box, EdgeList *out) {
    size_t stack[TREE_DEPTH];
    size_t depth = 0;
    stack[depth++] = 1;
    out->count = 0;
    while (depth > 0) {
        const size_t node = stack[--depth];
        if (!box_overlaps(colliders->tree.items[node], box)) {
            continue;
        }
        if (node < colliders->leaves) {
            stack[depth++] = 2 * node + 1;
            stack[depth++] = 2 * node;
            continue;
        }
        const HullEdge *edge = &colliders->edges.items[node - colliders->leaves];
        if (line_meets(edge, edge->radius + colliders->items.items[edge->collider].travel, box)) {
            ARRAY_PUSH(out, edge);
        }
    }
}

bool collider_encloses(const Colliders *colliders, const Collider *collider, Vec2 point) {
    const Vec2 offset = vec2_sub(point, collider->pose.origin);
    if (vec2_dot(offset, offset) > collider->span * collider->span) {
        return false;
    }
    bool inside = false;
    for (size_t i = collider->first; i < collider->end; i++) {
        const Vec2 a = vec2_sub(colliders->edges.items[i].a, point);
        const Vec2 b = vec2_sub(colliders->edges.items[i].b, point);
        inside ^= (a.y > 0) != (b.y > 0) && (vec2_cross(a, b) > 0) == (b.y > 0);
    }
    return inside;
}
