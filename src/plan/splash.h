// Where particles may get to. The planner cannot afford to simulate them, so this is a generous
// bound from their energy, and no proof: a stray drop may still get further.
#pragma once

#include "scene/scene.h"
#include "sim/transfer.h"

typedef struct Splash Splash;

Splash *splash_create(const Scene *scene);
void splash_destroy(Splash *splash);

// Takes in liquid that has turned into particles.
void splash_receive(Splash *splash, const Transfer *transfer);
// Follows that, and the blobs and particle vessels up to `time`, over all that they may meet. With
// `streams`, there is running liquid for bodies to scatter too.
void splash_spread(Splash *splash, double time, bool streams);

bool splash_exists(const Splash *splash);
// Whether any may have come down on the vessel where its keyframes put it, or through a box.
bool splash_reaches(const Splash *splash, uint32_t vessel);
bool splash_crosses(const Splash *splash, Box box);
