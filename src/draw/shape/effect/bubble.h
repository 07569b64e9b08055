// A fat bubble on a surface.
#pragma once

#include "draw/shape/effect/easel.h"

// It swells out of the ground to a radius of 1 out, bursts, and leaves a ring. It starts
// coats of its own.
void part_bubble(Easel *easel, Ground ground, uint64_t seed, double energy, double life);
