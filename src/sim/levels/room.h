// The room in a vessel or in one of its compartments, less what is immersed in it, and the weight
// of the liquid that stands there. Levels are along `up`, in the vessel's own frame.
#pragma once

#include "sim/levels/tank.h"

// For a `compartment`: all of the inside, as if it had one level.
#define WHOLE_TANK SCENE_NONE

static inline bool tank_is_divided(const Tank *tank) {
    return tank->compartments.count > 1;
}

// The level of a point. In a whirling vessel it is lower away from the axis, as the surface is
// high.
static inline double room_height(const Tank *tank, Vec2 own) {
    const double radius = own.x - tank->glass->shape->cavity.axis;
    return vec2_dot(own, tank->state.up) - tank->state.bowl * radius * radius;
}

static inline uint32_t room_at(const Tank *tank, Vec2 own) {
    return tank_is_divided(tank) ? partition_find(&tank->partition, own) : 0;
}

static inline bool room_is_whole(const Tank *tank, uint32_t compartment) {
    return compartment == WHOLE_TANK || !tank_is_divided(tank);
}

static inline const Layers *room_layers(const Tank *tank, uint32_t compartment) {
    return room_is_whole(tank, compartment) ? &tank->layers
                                            : &tank->compartments.items[compartment].layers;
}

// The level of its liquid, as of the last tank_settle.
static inline double room_surface(const Tank *tank, uint32_t compartment) {
    return room_is_whole(tank, compartment) ? tank->state.level
                                            : tank->compartments.items[compartment].state.level;
}

// With each point at its room_height.
Cavity room_cavity(const Tank *tank, uint32_t compartment);
CavityCut room_cut(const Tank *tank, uint32_t compartment, Vec2 up, double level);
// The level of so much liquid.
double room_level_of(const Tank *tank, uint32_t compartment, Vec2 up, double ml, double guess);
// The pressure of the liquid above a level, in dyn/cm².
double room_weight(const Tank *tank, uint32_t compartment, double level);
// Whether a point is inside, and not in a vessel or a wall that is dipped in.
bool room_contains(const Tank *tank, Vec2 own);
void room_bath(const Tank *tank, uint32_t compartment, Bath *bath);
// Bends the inside to suit `bowl`.
void room_whirl(Tank *tank);
