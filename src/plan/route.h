// Finds where a pour holds its vessel, and a way there and back that touches nothing.
#pragma once

#include "plan/clearance.h"

// Sets the setback, heights, routes and extent of the scene's pour `index`, whose lip and reach are
// set. With `shared`, it leaves the other half of the target's mouth to another pour.
bool pour_route(Scene *scene, size_t index, bool shared, Obstruction *obstruction);
