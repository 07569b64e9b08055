// Finds where highlights belong on any outline: along its longest convex walls.
#pragma once

#include "draw/vessel/look.h"

// Sets the look's gloss, sheen and spark from its shape and size.
void gloss_lay_out(Look *look);
