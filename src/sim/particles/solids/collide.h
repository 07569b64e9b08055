// One particle against the edges near it. No move that ends here crosses a wall's centre line.
#pragma once

#include "sim/bodies/colliders.h"
#include "sim/particles/grid/grid.h"

// How far particles keep from the face of a wall, in cells: a little under half their spacing.
#define COLLIDE_SKIN 0.2
// A particle further than this from every face sees the centre of the cell that it is in.
#define COLLIDE_SIGHT 0.72

// Momentum that a particle gave to a body, for a particle of unit mass.
typedef struct Knock {
    uint32_t body, particle;
    Vec2 at, impulse;
} Knock;

typedef ARRAY(Knock) Knocks;

// The box in which to look for the edges that matter to a move.
Box collide_reach(Vec2 from, Vec2 to);
// `motion` has moved from `from` while the colliders made their last move. Puts it where it may be.
// `knocks` may be NULL.
Home collide_move(const Colliders *colliders, const EdgeList *near, Vec2 from, Motion *motion,
                  Knocks *knocks);
// Whether a move keeps clear of the lines of all the edges, and ends in sight of its cell's centre.
// Far quicker than collide_move(), which would then change nothing.
bool collide_is_clear(const Colliders *colliders, const EdgeList *near, Vec2 from, Vec2 to);
Home collide_home(const EdgeList *near, Vec2 at);
