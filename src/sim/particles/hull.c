// Ties each body to the wet cells around it, so that the pressure solve moves both at once.
#include "sim/particles/state.h"

// In cells: the outline is taken just outside the body's edges, which have a little width.
#define OUTSET 3e-3
// In cells: with anything else this near, a port that is dry is not taken to be in the air.
#define GAP 1.5

static bool is_blocked(Particles *particles, Vec2 from, Vec2 to, uint32_t body) {
    EdgeList *near = &particles->bodies.near;
    colliders_near(&particles->colliders, box_include((Box){from, from}, to), near);
    for (size_t i = 0; i < near->count; i++) {
        const Edge *edge = near->items[i];
        if (edge_is_crossed(edge, from, to) ||
            (edge->collider != body && vec2_length(edge_offset(edge, to)) <= edge->radius)) {
            return true;
        }
    }
    return false;
}

static void add_port(Particles *particles, uint32_t body, Vec2 at, Vec2 inward) {
    const bool blind = is_blocked(particles, at, vec2_along(at, inward, -GAP), body);
    ARRAY_PUSH(&particles->bodies.ports, (Port){at, inward, 0, blind});
    if (blind && box_contains(particles->bounds, at)) {
        ARRAY_PUSH(&particles->grid.wanted, vec2_along(at, inward, -0.5));
    }
}

static void wet_port(Particles *particles, uint32_t body, Port *port) {
    const Mac *mac = &particles->grid.mac;
    const uint32_t cell = grid_find(&particles->grid, vec2_along(port->at, port->inward, -0.5));
    if (mac->depth[cell] > 0 &&
        !(port->blind && is_blocked(particles, port->at, cell_center(mac, cell), body))) {
        port->cell = cell;
        port->blind = false;
    }
}

// In their order along the edge.
static void add_ports(Particles *particles, uint32_t body, Vec2 from, Vec2 to) {
    double line[2];
    double left[2];
    double step[2];
    for (size_t a = 0; a < 2; a++) {
        const double first = floor(vec2_part(from, a) + 0.5);
        const double last = floor(vec2_part(to, a) + 0.5);
        step[a] = last > first ? 1 : -1;
        line[a] = first + step[a] / 2;
        left[a] = fabs(last - first);
    }
    while (left[0] + left[1] > 0) {
        double shares[2];
        for (size_t a = 0; a < 2; a++) {
            shares[a] = left[a] > 0
                            ? (line[a] - vec2_part(from, a)) / vec2_part(vec2_sub(to, from), a)
                            : HUGE_VAL;
        }
        const size_t a = shares[1] < shares[0];
        add_port(particles, body, vec2_lerp(from, to, shares[a]),
                 vec2_left(vec2_scale(axis_direction(a), step[a])));
        line[a] += step[a];
        left[a]--;
    }
}

static Vec2 outset_corner(const Particles *particles, const Collider *collider, size_t edge) {
    return vec2_along(particles->colliders.edges.items[edge].a,
                      pose_turn(collider->pose, particles->bodies.corners.items[edge].inward),
                      -OUTSET);
}

// The mean over a cell's two faces along an axis, or `usual` where there are no such arrays.
static double cell_value(const Mac *mac, const float *faces, size_t axis, size_t cell,
                         double usual) {
    const size_t fore = cell + (size_t)strips_steps(&mac->strips, cell / STRIP).fore[axis];
    const float *weight = mac->weight[axis];
    return faces && weight[cell] + weight[fore] > 0
               ? (weight[cell] * faces[cell] + weight[fore] * faces[fore]) /
                     (weight[cell] + weight[fore])
               : usual;
}

// Gives a port a share of a cell's pressure, with the weight of the liquid in between.
static void couple(Particles *particles, uint32_t body, const Port *port, uint32_t cell,
                   double share) {
    const Mac *mac = &particles->grid.mac;
    const Forcing *forcing = &particles->now.forcing;
    Rigid *rigid = &particles->bodies.rigids.items[body];
    const Triple arm =
        lever(&particles->colliders.items.items[body], port->at, vec2_scale(port->inward, share));
    const Vec2 offset = vec2_sub(port->at, cell_center(mac, cell));
    const double density = cell_value(mac, forcing->densities[1], 1, cell, forcing->density);
    const Vec2 gravity = {cell_value(mac, forcing->gravities[0], 0, cell, forcing->gravity[0]),
                          cell_value(mac, forcing->gravities[1], 1, cell, forcing->gravity[1])};
    rigid->impulse =
        triple_along(rigid->impulse, arm, density * vec2_dot(gravity, offset) * particles->now.dt);
    // The liquid between the cell's centre and the body moves with the body.
    for (size_t k = 0; !port->blind && k < 9; k++) {
        rigid->factor[k / 3][k % 3] +=
            density * vec2_length(offset) * arm.at[k / 3] * arm.at[k % 3];
    }
    ARRAY_PUSH(&particles->bodies.couplings, (Coupling){.cell = cell, .group = body});
    ARRAY_PUSH(&particles->bodies.levers, arm);
}

// Liquid seeps into a gap from both its ends. Without that, a light body would stick to the floor.
static void couple_ports(Particles *particles, uint32_t body) {
    const Rigid *rigid = &particles->bodies.rigids.items[body];
    Port *ports = particles->bodies.ports.items + rigid->first_port;
    const size_t count = rigid->end_port - rigid->first_port;
    for (size_t i = 0; i < count; i++) {
        wet_port(particles, body, &ports[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (ports[i].blind) {
            continue;
        }
        if (ports[i].cell) {
            couple(particles, body, &ports[i], ports[i].cell, 1);
        }
        size_t gap = 1;
        while (ports[(i + gap) % count].blind) {
            gap++;
        }
        const uint32_t ends[2] = {ports[i].cell, ports[(i + gap) % count].cell};
        for (size_t k = 1; k < gap; k++) {
            for (size_t end = 0; end < 2; end++) {
                if (ends[end]) {
                    couple(particles, body, &ports[(i + k) % count], ends[end],
                           (double)(end ? k : gap - k) / (double)gap);
                }
            }
        }
    }
}

static void factorise(double matrix[3][3]) {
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

static void accelerate(Particles *particles, uint32_t body, Triple scaled) {
    Collider *collider = &particles->colliders.items.items[body];
    const Triple change = rigid_unscaled(&particles->bodies.rigids.items[body], scaled);
    collider_set_motion(collider, triple_along(collider_motion(collider), change, 1));
}

static Triple row_of(const Coupling *coupling) {
    return (Triple){{coupling->row[0], coupling->row[1], coupling->row[2]}};
}

void hull_push(Particles *particles, uint32_t body, Triple scaled) {
    const Rigid *rigid = &particles->bodies.rigids.items[body];
    accelerate(particles, body, scaled);
    for (size_t i = rigid->first_coupling; i < rigid->end_coupling; i++) {
        const Coupling *coupling = &particles->bodies.couplings.items[i];
        particles->grid.mac.inflow[coupling->cell] -= (float)triple_dot(row_of(coupling), scaled);
    }
}

void hull_survey(Particles *particles) {
    Bodies *bodies = &particles->bodies;
    ARRAY_RESERVE(&bodies->ports, 1);
    bodies->ports.count = particles->grid.wanted.count = 0;
    for (uint32_t body = 0; body < bodies->rigids.count; body++) {
        const Collider *collider = &particles->colliders.items.items[body];
        const bool may_be_wet = collider->present && particles->store.motions.count > 0;
        bodies->rigids.items[body].first_port = bodies->ports.count;
        for (size_t i = collider->first; may_be_wet && i < collider->end; i++) {
            const size_t next = i + 1 < collider->end ? i + 1 : collider->first;
            add_ports(particles, body, outset_corner(particles, collider, i),
                      outset_corner(particles, collider, next));
        }
        bodies->rigids.items[body].end_port = bodies->ports.count;
    }
}

void hull_couple(Particles *particles) {
    Bodies *bodies = &particles->bodies;
    bodies->couplings.count = bodies->levers.count = 0;
    for (uint32_t body = 0; body < bodies->rigids.count; body++) {
        Rigid *rigid = &bodies->rigids.items[body];
        for (size_t k = 0; k < 9; k++) {
            rigid->factor[k / 3][k % 3] = k / 3 == k % 3 ? rigid->mass.at[k / 3] : 0;
        }
        const Triple dry = rigid->impulse;
        rigid->first_coupling = bodies->couplings.count;
        couple_ports(particles, body);
        rigid->end_coupling = bodies->couplings.count;
        factorise(rigid->factor);
        for (size_t i = rigid->first_coupling; i < rigid->end_coupling; i++) {
            const Triple row = rigid_scaled(rigid, bodies->levers.items[i]);
            for (size_t k = 0; k < COUPLING_WIDTH; k++) {
                bodies->couplings.items[i].row[k] = (float)row.at[k];
            }
        }
        hull_push(particles, body, rigid_scaled(rigid, rigid->impulse));
        rigid->impulse = dry;
    }
}

void hull_feel_pressure(Particles *particles) {
    for (uint32_t body = 0; body < particles->bodies.rigids.count; body++) {
        const Rigid *rigid = &particles->bodies.rigids.items[body];
        Triple scaled = {{0}};
        for (size_t i = rigid->first_coupling; i < rigid->end_coupling; i++) {
            const Coupling *coupling = &particles->bodies.couplings.items[i];
            scaled = triple_along(scaled, row_of(coupling),
                                  particles->grid.mac.pressure[coupling->cell]);
        }
        accelerate(particles, body, scaled);
    }
}
