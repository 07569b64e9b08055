// A head that is too thin to cover its drink: a patchy ring, and bubbles that float.
#pragma once

#include "draw/shape/shaper.h"

typedef struct Raft {
    uint64_t seed;
    double cover; // as in a HeadDepth
    Color color;
} Raft;

// Appends where the drink shows within one loop of the head's face, and the bubbles on that.
void raft_shapes(const Shaper *shaper, Raft raft, Outline face, Loops *bare, SpeckList *bubbles);
