// The curves that lead from one keyframe to the next.
#pragma once

#include "keys/track.h"

typedef struct NamedEase {
    const char *name;
    Ease *ease;
} NamedEase;

enum { EASE_COUNT = 23 };
extern const NamedEase EASES[EASE_COUNT];

// The least and the greatest share that it gives: 0 and 1, unless it overshoots.
Interval ease_reach(Ease *ease);

double ease_linear(double t);
double ease_in(double t);
double ease_out(double t);
double ease_in_out(double t);
// Holds the earlier value until the key's own time.
double ease_step(double t);
