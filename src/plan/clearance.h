// Whether a vessel that is being poured keeps clear of everything else.
#pragma once

#include "scene/pour.h"

typedef struct Clearance Clearance;

// What was in the way, and when.
typedef struct Obstruction {
    const char *name; // NULL for the ground that the two vessels stand on
    double time;
} Obstruction;

// For the scene's pour `index`, among those before it, which are planned. `margin` is the gap to
// keep.
Clearance *clearance_create(const Scene *scene, size_t index, double margin, bool mind_taps);
void clearance_destroy(Clearance *clearance);

// Of the pour as it is planned now, between two times.
bool clearance_check(Clearance *clearance, PourTilt tilt, Interval times, Obstruction *obstruction);

// The tilts that stand for all that a pour may do: its own if foreseen, else a fan through its
// reach.
size_t pour_tilt_count(const Pour *pour);
PourTilt pour_tilt_sample(const Pour *pour, size_t sample);
