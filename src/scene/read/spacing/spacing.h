// The particles' spacing: what a scene needs, and whether it has that.
#pragma once

#include "scene/read/loader.h"

// For the loader's scene, or a copy of it.
double spacing_choose(const Loader *loader, const Scene *scene);
// Warns of the narrowest gap and of each tap that the spacing cannot carry.
void spacing_check(Loader *loader);
