// The fresh foam that pouring raises on a liquid with a `head`. It holds no liquid, and moves none.
#pragma once

#include "sim/state.h"

// Each does nothing in a scene where no liquid has a head.
void froth_start(World *world);
void froth_end_step(World *world);
void froth_archive(World *world, Archive *archive);
void froth_snapshot(const World *world, double blend, Frame *frame);
