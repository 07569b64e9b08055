#include "sim/bodies/buoyancy.h"

// The share of the liquid that it displaces that moves with it, as for a sphere.
#define ADDED_MASS 0.5
// At high Reynolds numbers, of a sphere and of a cube.
#define BALL_DRAG 0.4
#define BLUFF_DRAG 1.05
// The share of critical damping that the waves which it makes at a surface take away.
#define WAVE_DAMPING 0.25
#define WEIR_COEFFICIENT 0.6

// A body in a substep. Points and directions are in its own frame, and all is in cm and grams.
typedef struct Loading {
    Bodies *bodies;
    size_t index;
    const Body *body;
    Rigid *rigid;
    const Collider *collider;
    Vec2 up;
    double gravity;
    double base;  // the level in the vessel of its own origin
    Triple slip;  // its motion through the liquid
    Triple wake;  // the momentum, through the liquid, of that which moves with it
    Triple force; // so far, as the solver has it
} Loading;

// What lies under a surface.
typedef struct WetPart {
    double volume, area;
    double solid; // the volume that is not air in its hollows
    Vec2 center;
} WetPart;

static const Collider *vessel_of(const Bodies *bodies, const Rigid *rigid) {
    return &bodies->colliders.items.items[bodies->vessels.items[rigid->state.vessel]];
}

static Loading loading_of(Bodies *bodies, size_t index) {
    Loading load = {bodies, index, &bodies->scene->bodies.items[index],
                    &bodies->rigids.items[index],
                    .collider = &bodies->colliders.items.items[index]};
    load.up = pose_unturn(load.collider->pose, vec2_unit(vec2_scale(bodies->gravity, -1)));
    load.gravity = vec2_length(bodies->gravity) * bodies->units.size;
    return load;
}

// From here on, up is as the vessel's liquid has it.
static void enter_vessel(Loading *load) {
    const Pose vessel = vessel_of(load->bodies, load->rigid)->pose;
    const Bath *bath = &load->rigid->bath;
    const Vec2 origin = pose_to_own(vessel, bodies_point(load->bodies, load->index, vec2(0, 0)));
    load->up = pose_unturn(load->collider->pose, pose_turn(vessel, bath->up));
    load->gravity = bath->gravity;
    load->base = vec2_dot(origin, bath->up) * load->bodies->units.size;
}

static double surface_of(const Loading *load) {
    const Bath *bath = &load->rigid->bath;
    return bath->strata.count > 0 ? bath->strata.items[bath->strata.count - 1].top - load->base
                                  : -HUGE_VAL;
}

static Triple arm_at(const Loading *load, Vec2 point, Vec2 direction) {
    return lever(load->collider, bodies_point(load->bodies, load->index, point),
                 pose_turn(load->collider->pose, direction));
}

static Triple turning_arm(const Loading *load, double radius) {
    return (Triple){{0, 0, radius / load->bodies->units.size}};
}

static void lift(Loading *load, Vec2 point, double grams) {
    load->force =
        triple_along(load->force, arm_at(load, point, load->up),
                     grams * load->gravity * load->rigid->per_gram / load->bodies->units.size);
}

// A mass that moves with the body along an arm, and a drag there in grams a second.
static void burden(Loading *load, Triple arm, double grams, double drag) {
    const double scale = load->rigid->per_gram;
    inertia_add(&load->rigid->inertia, arm, (grams + drag * load->bodies->dt) * scale);
    load->wake = triple_along(load->wake, arm, grams * scale * triple_dot(arm, load->slip));
    load->force = triple_along(load->force, arm, -drag * scale * triple_dot(arm, load->slip));
}

static void add_part(WetPart *draught, const Bulk *bulk, Vec2 up, double level, bool open) {
    const CavityCut cut = bulk_cut(bulk, up, level);
    if (cut.volume > 0) {
        draught->volume += cut.volume;
        draught->area += open ? cut.area : 0;
        draught->center = vec2_lerp(draught->center, bulk_balance(bulk, up, level).center,
                                    cut.volume / draught->volume);
    }
}

static WetPart draught_at(const Loading *load, double level) {
    const Body *body = load->body;
    WetPart draught = {0};
    add_part(&draught, &body->bulk, load->up, level, true);
    draught.solid = draught.volume;
    for (size_t i = 0; i < body->hollow_count; i++) {
        const Bulk bulk = hollow_bulk(body, &body->hollows[i]);
        const double brim = hollow_brim(body->hollows[i].inside, load->up);
        if (!load->bodies->bilges.items[load->rigid->first_hollow + i].flooded) {
            add_part(&draught, &bulk, load->up, maths_min(level, brim), level < brim);
        }
    }
    return draught;
}

// A surface across which the density falls by `step` is a spring, whose waves damp it. Returns the
// mass that it adds, as under a flat bottom.
static double ride_surface(Loading *load, const Stratum *stratum, double step, WetPart draught) {
    const Vec2 across = vec2_left(load->up);
    const double level = stratum->top - load->base;
    const Interval chord = body_chord(load->body, load->up, level);
    const double width = chord.high - chord.low, area = draught.area;
    if (!(width > 0 && area > 0 && step > 0)) {
        return 0;
    }
    const double plate = MATHS_PI / 8 * step * area * maths_min(width, area / width);
    const double mass = load->rigid->weight / load->rigid->per_gram + plate +
                        ADDED_MASS * stratum->density * draught.volume;
    const double stiffness = step * load->gravity * area;
    const double waves = 2 * WAVE_DAMPING * sqrt(stiffness * mass);
    // The level answers a step late, which would feed the bobbing; the more so, the less of the
    // surface is free.
    const double crowding = load->rigid->crowding;
    const double lag = stiffness * (load->bodies->dt + crowding * load->bodies->scene->timestep);
    const Vec2 middle =
        vec2_along(vec2_scale(load->up, level), across, (chord.low + chord.high) / 2);
    for (int32_t side = -1; side <= 1; side += 2) { // two points with the waterline's moment
        const Vec2 at = vec2_along(middle, across, side * width / sqrt(12));
        burden(load, arm_at(load, at, load->up), plate / 2, (waves + lag) / 2);
    }
    burden(load, arm_at(load, draught.center, across), 0, WAVE_DAMPING * waves);
    return plate;
}

// White's (1991) drag on a sphere at any Reynolds number, for one of the wet part's volume. It is
// Stokes's law in thick liquid. `viscosity` is in poise.
static void drag(Loading *load, WetPart wet, double density, double viscosity) {
    const double radius = maths_pow(wet.volume * 0.75 / MATHS_PI, 1.0 / 3);
    const bool ball = load->body->bulk.radius > 0;
    const double cm = load->bodies->units.size, added = ADDED_MASS * density * wet.volume;
    const Triple arms[2] = {arm_at(load, wet.center, vec2(1, 0)),
                            arm_at(load, wet.center, vec2(0, 1))};
    const Vec2 slip = {triple_dot(arms[0], load->slip), triple_dot(arms[1], load->slip)};
    const double speed = vec2_length(slip) * cm;
    const double reynolds = 2 * radius * speed * density / viscosity;
    const double bluff = (ball ? BALL_DRAG : BLUFF_DRAG) + 6 / (1 + sqrt(reynolds));
    const Vec2 size = box_size(outline_bounds(load->body->hull));
    const double lengths[2] = {size.x, size.y};
    for (size_t axis = 0; axis < 2; axis++) {
        const double face =
            ball ? MATHS_PI * radius * radius : wet.volume / lengths[axis]; // so a plank glides
        burden(load, arms[axis], added,
               6 * MATHS_PI * viscosity * radius + density * bluff * face * speed / 2);
    }
    // A ball that turns only shears the liquid; anything else has to push it aside too.
    const double reach = sqrt(load->body->balance.gyration), spin = fabs(load->slip.at[2]);
    const double shear = 8 * MATHS_PI * viscosity * radius * radius * radius / (reach * reach) *
                         (1 + radius * sqrt(spin * density / viscosity / 18));
    burden(load, turning_arm(load, reach), ball ? 0 : added,
           shear + (ball ? 0 : BLUFF_DRAG * added * spin));
}

// Each layer lifts at its own centre. That is the sum, over the surfaces, of what lies under each
// times the fall in density there.
static void float_in_layers(Loading *load) {
    const Bath *bath = &load->rigid->bath;
    RigidState *state = &load->rigid->state;
    WetPart wet = {0};
    double grams = 0, poise = 0, clinging = 0;
    for (size_t i = 0; i < bath->strata.count; i++) {
        const Stratum *stratum = &bath->strata.items[i];
        const double step =
            stratum->density - (i + 1 < bath->strata.count ? stratum[1].density : 0);
        const double below = wet.volume;
        wet = draught_at(load, stratum->top - load->base);
        lift(load, wet.center, step * wet.volume);
        clinging += ride_surface(load, stratum, step, wet);
        grams += stratum->density * (wet.volume - below);
        poise += stratum->viscosity / 100 * (wet.volume - below);
    }
    if (wet.volume > 0) {
        drag(load, wet, grams / wet.volume, maths_max(poise / wet.volume, 1e-6));
    }
    // The liquid that it has just met takes its share of the momentum: the slap of a landing.
    clinging += ADDED_MASS * grams;
    if (clinging > state->clinging) {
        load->force = triple_along(load->force, load->wake,
                                   (state->clinging / clinging - 1) / load->bodies->dt);
    }
    state->clinging = clinging;
    state->lift = grams * load->gravity;
    state->submerged = wet.solid / load->body->volume;
}

static void carry_bilges(Loading *load) {
    for (size_t i = 0; i < load->body->hollow_count; i++) {
        const Bilge *bilge = &load->bodies->bilges.items[load->rigid->first_hollow + i];
        if (bilge->flooded || bilge->ml == 0) {
            continue;
        }
        const Bulk bulk = hollow_bulk(load->body, &load->body->hollows[i]);
        const double level = hollow_level(load->body, &load->body->hollows[i], load->up, bilge->ml);
        const Vec2 center = bulk_balance(&bulk, load->up, level).center;
        const double grams = bilge->ml * bilge->density;
        lift(load, center, -grams);
        burden(load, arm_at(load, center, vec2(1, 0)), grams, 0);
        burden(load, arm_at(load, center, vec2(0, 1)), grams, 0);
        load->rigid->state.lift = maths_max(load->rigid->state.lift - grams * load->gravity, 0);
    }
}

// Liquid takes a body along with its vessel, and leaves it to the gravity that is felt there.
static void follow_vessel(Loading *load, bool borne) {
    Rigid *rigid = load->rigid;
    const Collider *vessel = vessel_of(load->bodies, rigid);
    const Box inside = load->bodies->scene->vessels.items[vessel->index].shape->bounds;
    const Vec2 middle = vec2_scale(box_center(inside), 1 / load->bodies->units.size);
    const Vec2 flow = collider_velocity_at(vessel, pose_to_world(vessel->pose, middle));
    const Vec2 gained = vec2_sub(flow, rigid->state.flow);
    rigid->state.flow = flow;
    if (borne && !body_is_pinned(load->body)) {
        rigid->start = triple_along(rigid->start, (Triple){{gained.x, gained.y, 0}}, 1);
    }
    load->slip = triple_along(rigid->start, (Triple){{flow.x, flow.y, 0}}, -1);
}

Triple buoyancy_load(Bodies *bodies, size_t body) {
    Loading load = loading_of(bodies, body);
    RigidState *state = &load.rigid->state;
    const bool was_wet = state->submerged > 0;
    state->lift = state->submerged = 0;
    if (state->vessel != SCENE_NONE) {
        const bool carried = vessel_of(bodies, load.rigid)->carried;
        follow_vessel(&load, was_wet || carried);
        Loading inside = load;
        enter_vessel(&inside);
        float_in_layers(&inside);
        load = state->submerged > 0 || carried ? inside : load;
    }
    lift(&load, load.body->balance.center, -load.rigid->weight / load.rigid->per_gram);
    carry_bilges(&load);
    return load.force;
}

void buoyancy_flood(Bodies *bodies, size_t body, double dt) {
    Loading load = loading_of(bodies, body);
    const Bath *bath = &load.rigid->bath;
    if (load.rigid->state.vessel != SCENE_NONE) {
        enter_vessel(&load);
    }
    for (size_t i = 0; i < load.body->hollow_count; i++) {
        Bilge *bilge = &bodies->bilges.items[load.rigid->first_hollow + i];
        const Bulk bulk = hollow_bulk(load.body, &load.body->hollows[i]);
        const double brim = hollow_brim(bulk.pieces[0], load.up), head = surface_of(&load) - brim;
        const double room = bulk_cut(&bulk, load.up, brim).volume;
        if (head > 0) {
            const double width = bulk_thickness(&bulk);
            bilge->ml +=
                dt * WEIR_COEFFICIENT * 2 / 3 * width * head * sqrt(2 * load.gravity * head);
            bilge->density = bath->strata.items[bath->strata.count - 1].density;
        }
        bilge->ml = bilge->flooded || !(bilge->ml < room) ? room : bilge->ml;
        bilge->flooded = head > 0 && bilge->ml == room;
    }
}
