// The settings that follow from the objects when a scene leaves them out.
#pragma once

#include "scene/read/loader.h"

// The duration, the bounds, the particles' spacing and the pixel size.
void defaults_apply(Loader *loader);
// The limits on frames and steps.
void defaults_check_length(Loader *loader);
// Only the bounds and the particles' spacing, of the loader's scene or a copy of it.
void defaults_from_extent(const Loader *loader, Scene *scene);
