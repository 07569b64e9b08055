// When an object is in the picture, and how it comes and goes. It acts all the while.
#pragma once

#include <stdbool.h>

typedef enum Transition { TRANSITION_FADE, TRANSITION_DRAW, TRANSITION_CUT } Transition;

// On video time. All zeros is always there.
typedef struct Presence {
    bool timed;
    struct {
        double from, to; // its entrance starts, and its exit ends; `to` may be HUGE_VAL
    } times;
    Transition enter, exit;
    double length; // of each; 0 for what suits it
} Presence;

// Each from 0 to 1.
typedef struct Showing {
    double opacity;
    double drawn; // how much of itself it has drawn
} Showing;

Showing presence_at(const Presence *presence, double video_time);
