// Bodies against walls and each other: corners against edges, found before they touch, and solved
// by sequential impulses.
#pragma once

#include "sim/bodies/rigid.h"

// Finds what each body may touch within `dt`, at the colliders' present velocities.
void contacts_find(Bodies *bodies, double dt);
// Changes the bodies' velocities. A second call goes on from the impulses of the first.
void contacts_solve(Bodies *bodies);
