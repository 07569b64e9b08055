// The options of `sheet` that need no scene.
#pragma once

#include "cli/arguments.h"
#include "sheet/plan.h"

// Fills in all but the takes, and the name unless -o gives one. `anchor` gets the vessel that
// --anchor names, or NULL.
bool sheet_options_read(const Arguments *arguments, Arena *arena, SheetPlan *plan,
                        const char **anchor, Error *error);
