// The settings that follow from the objects when a scene leaves them out.
#pragma once

#include "scene/read/loader.h"

// The duration, the bounds, the particles' spacing and the pixel size.
void defaults_apply(Loader *loader);
// The limits on frames and steps.
void defaults_check_length(Loader *loader);
