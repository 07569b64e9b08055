// The light that glowing particle liquid throws on the air around it.
#pragma once

#include "draw/particles/cloud.h"

// How far it reaches, in cm.
double halo_reach(const Canvas *canvas);
// `canvas` is in the world.
void halo_paint(const Cloud *cloud, const Canvas *canvas);
