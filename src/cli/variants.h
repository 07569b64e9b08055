// --vary: the sets of values for a scene's `vars` that go into one sheet.
#pragma once

#include "cli/arguments.h"

typedef struct Variant {
    Words sets;         // each as the value of a --set
    const char *suffix; // of its clips' names: "_red_50"
    const char *vars;   // as a JSON object
} Variant;

typedef ARRAY(Variant) Variants;

// Every combination, the first option changing slowest; without the option, one that sets nothing.
// All of it lives in the arena.
bool variants_read(const Arguments *arguments, Arena *arena, Variants *variants, Error *error);
