// Which vessels the liquid that runs free may get into, and how soon: from taps, blobs, holes and
// spills, and on over whatever that meets. It is a generous estimate from throws and heights, and
// no proof: a stray drop may still get further.
#pragma once

#include "scene/scene.h"

typedef struct Runoff Runoff;

Runoff *runoff_create(const Scene *scene);
void runoff_destroy(Runoff *runoff);

// A tap's whole stream, which lands in one vessel while no pour is under way. It does not run free.
typedef struct Dose {
    uint32_t vessel, liquid;
    Volume volume;
    Interval times; // from the tap's opening until the last of it has landed
} Dose;

// The earliest dose that was not yet taken, if it starts before this time.
bool runoff_take_dose(Runoff *runoff, double time, Dose *dose);
// From this time on, the vessel may overflow or leak.
void runoff_spill(Runoff *runoff, uint32_t vessel, double time);
// Whether any liquid moves at all, but by a pour.
bool runoff_exists(const Runoff *runoff);
// Whether the vessel may have gained or lost some before this time.
bool runoff_has_reached(const Runoff *runoff, uint32_t vessel, double time);
// Whether some may have fallen through this box before this time.
bool runoff_has_crossed(const Runoff *runoff, Box box, double time);
