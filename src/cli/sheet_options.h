// The options of `sheet` that need no scene.
#pragma once

#include "cli/arguments.h"
#include "sheet/spec.h"

// Fills in all but the variants' scenes, and the name unless -o gives one. `anchor` gets the vessel
// that
// --anchor names, or NULL.
bool sheet_options_read(const Arguments *arguments, SheetSpec *spec, const char **anchor,
                        Error *error);
