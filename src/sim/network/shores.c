#include "sim/levels/compartments.h"
#include "sim/state.h"

// Less than this above an opening, in nanolitres, does not wet it.
static const Volume TRACE = 4;

Waterside shore_at(World *world, uint32_t vessel, uint32_t compartment, Vec2 own) {
    Tank *tank = &world->tanks[vessel];
    const CompartmentState *state = &tank->compartments.items[compartment].state;
    const uint32_t node = world->network.first_nodes[vessel] + 2 * compartment;
    const double level = room_height(tank, own);
    Waterside shore = {
        tank, compartment, node, node + 1, own, .depth = state->level - level, .mobility = 1};
    shore.below = volume_from_ml(room_cut(tank, compartment, tank->state.up, level).volume);
    shore.full = state->volume > 0 && state->room - state->volume <= TRACE + state->room / 1000000;
    shore.wet = shore.full || state->volume - shore.below > TRACE;
    if (shore.wet) {
        const Liquid *liquid =
            layers_liquid_at(room_layers(tank, compartment), world->scene, shore.below);
        const double above = volume_ml(volume_max(state->volume - shore.below, TRACE));
        shore.weight = room_weight(tank, compartment, level);
        // With no air to take its place, what leaves is made up by what pushes it out.
        shore.spare = shore.full ? volume_ml(state->volume) : above;
        shore.density = liquid->density;
        shore.mobility = world->scene->physics == PHYSICS_IDEAL ? 1 : liquid_mobility(liquid);
        shore.inertia = shore.depth > 0 ? liquid->density * shore.depth * shore.depth / above : 0;
    }
    return shore;
}

Waterside shore_within(World *world, uint32_t vessel, Vec2 point) {
    for (; vessel != SCENE_NONE; vessel = world->network.hosts[vessel]) {
        const Tank *tank = &world->tanks[vessel];
        const Vec2 own = pose_to_own(tank->state.to, point);
        if (outline_contains(tank->glass->shape->cavity.inside, own)) {
            return shore_at(world, vessel, room_at(tank, own), own);
        }
    }
    return (Waterside){.depth = -HUGE_VAL, .mobility = 1};
}

void shore_expect(World *world, const Waterside *shore, double density) {
    if (shore->tank) {
        Brimming *brimming = &world->network.brimmings.items[(shore->liquid - 1) / 2];
        brimming->density = maths_max(brimming->density, density);
    }
}

Portion shore_take(const Waterside *shore, Volume most) {
    const Volume above = layers_volume(room_layers(shore->tank, shore->compartment)) - shore->below;
    return compartment_take(shore->tank, shore->compartment, shore->below,
                            shore->full ? most : volume_max(volume_min(most, above), 0));
}

bool shore_has_fall(World *world, const Waterside *shore, double width) {
    if (!shore->tank) {
        return true;
    }
    // Trapped air has made room for it already.
    return !shore->wet && -shore->depth > width &&
           circuit_root(&world->network.circuit, shore->air) == ATMOSPHERE_NODE;
}

void shore_give(World *world, const Waterside *shore, Portion portion) {
    compartment_add(shore->tank, shore->compartment, portion, shore->below, world->moment.time);
}

void shore_add_air(Network *network, uint32_t node, double ml, double pressure, double walls) {
    while (network->airs.count <= node) {
        ARRAY_PUSH(&network->airs, (AirBody){0});
    }
    // Where there is no air at all, the pressure is still kept.
    const double weighed = ml + 1e-12 * walls;
    network->airs.items[node] = (AirBody){ml, weighed, weighed * pressure, walls, 0};
}
