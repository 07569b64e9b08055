// Works out every pour of a scene when it loads.
#pragma once

#include "scene/pour.h"

typedef void PourRefusal(void *context, size_t pour, const char *reason);

// The pours must be in order of time. Each one that cannot be made is passed to `refuse`.
void pour_plan(Scene *scene, PourRefusal *refuse, void *context);
