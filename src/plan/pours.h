// Works out every pour of a scene when it loads. It learns what the vessels hold by running the
// solver, and knows nothing itself of where level liquid goes.
#pragma once

#include "scene/pour.h"

typedef void PourRefusal(void *context, size_t pour, const char *reason);

// There must be pours, in order of time. Each one that cannot be made is passed to `refuse`.
void pours_plan(Scene *scene, PourRefusal *refuse, void *context);
