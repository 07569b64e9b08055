// --vary: the sets of values for a scene's `vars` that go into one sheet.
#pragma once

#include "sheet/spec.h"

// Adds every combination, the first of `given` changing slowest; with none, one that sets nothing.
bool variants_add(SheetSpec *spec, const Words *given, Error *error);
