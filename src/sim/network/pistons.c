// A piston is a link whose flow is the volume that it sweeps.
#include "sim/levels/compartments.h"
#include "sim/network/laws.h"
#include "sim/state.h"

// In cm/s. It has no mass, and over air that can escape nothing else would hold it back.
static const double FASTEST = 200;
// In dyn/cm²: a hundred atmospheres.
static const double BURSTING = 1e8;

static Waterside shore_of_face(World *world, const Piston *piston, uint32_t tag, Vec2 at) {
    const Partition *partition = &world->tanks[piston->vessel].partition;
    uint32_t found = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < partition->pieces.count; i++) {
        const Outline outline = partition_outline(partition, i);
        for (size_t k = 0; k < outline.count; k++) {
            if (partition->tags.items[partition->pieces.items[i].first + k] == tag) {
                const Vec2 near = segment_nearest(outline.points[k], outline_next(outline, k), at);
                found = vec2_distance(near, at) < least ? i : found;
                least = maths_min(least, vec2_distance(near, at));
            }
        }
    }
    return shore_at(world, piston->vessel, found, at);
}

// The air that a dry face may push out before it meets liquid, in ml.
static double clearance(const Waterside *shore) {
    const CompartmentState *state = &shore->tank->compartments.items[shore->compartment].state;
    return shore->wet ? HUGE_VAL : volume_ml(volume_max(state->room - state->volume, 0));
}

static void link_piston(World *world, const Tank *tank, uint32_t index) {
    const Plunger *plunger = &tank->plungers.items[index];
    const Piston *piston = &world->scene->pistons.items[plunger->piston];
    const double end = world->moment.time + world->moment.timestep;
    const Vec2 at = vec2((piston->span.low + piston->span.high) / 2, plunger->face);
    const Waterside below = shore_of_face(world, piston, EDGE_PISTON + 2 * index, at);
    const Waterside above = shore_of_face(world, piston, EDGE_PISTON + 2 * index + 1, at);
    const double stride = FASTEST * world->moment.timestep;
    Interval reach = {
        maths_max(piston->travel.low - at.y, -maths_min(stride, clearance(&below) / piston->area)),
        maths_min(piston->travel.high - at.y, maths_min(stride, clearance(&above) / piston->area))};
    if (piston->at.count > 1) {
        const double driven = pose_to_own(tank->state.to, track_point(&piston->at, end)).y;
        reach.low = reach.high =
            maths_clamp(driven, piston->travel.low, piston->travel.high) - at.y;
    }
    const double load = DYNES_PER_NEWTON * track_number(&piston->load, end) / piston->area;
    const Link link = {{shore_node(&below), shore_node(&above)},
                       below.weight - above.weight - load,
                       least_resistance(piston->area),
                       .limits = {reach.low * piston->area, reach.high * piston->area}};
    world->network.piston_links[plunger->piston] =
        (PistonLink){below, circuit_link(&world->network.circuit, link)};
}

void pistons_link(World *world) {
    for (size_t i = 0; i < world->network.tanks.count; i++) {
        const Tank *tank = &world->tanks[world->network.tanks.items[i]];
        for (uint32_t k = 0; k < tank->plungers.count; k++) {
            link_piston(world, tank, k);
        }
    }
}

bool pistons_run(World *world, Error *error) {
    const Network *network = &world->network;
    for (size_t i = 0; i < network->tanks.count; i++) {
        Tank *tank = &world->tanks[network->tanks.items[i]];
        for (size_t k = 0; k < tank->plungers.count; k++) {
            Plunger *plunger = &tank->plungers.items[k];
            const Piston *piston = &world->scene->pistons.items[plunger->piston];
            const PistonLink *own = &network->piston_links[plunger->piston];
            const double pressure =
                network->circuit.nodes.items[shore_node(&own->below)].pressure + own->below.weight;
            plunger->face += network->circuit.links.items[own->link].passing.flow / piston->area;
            plunger->force = pressure * piston->area / DYNES_PER_NEWTON;
            if (piston->at.count > 1 && pressure > BURSTING && !world->rehearsal) {
                return error_set(error, ERROR_INPUT,
                                 "at %.3g s '%s' is driven against liquid or air that cannot get "
                                 "out of its way; give it an outlet, or a 'load' instead",
                                 world->moment.time,
                                 world->scene->objects.items[piston->object].name);
            }
        }
        if (tank->plungers.count > 0) {
            compartments_cut(tank, false);
        }
    }
    return true;
}
