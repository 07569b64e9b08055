#include "draw/compose/pass.h"

#include "base/memory.h"

const NamedPass NAMED_PASSES[] = {
    {"background", 1U << PASS_BACKGROUND},
    {"shadow", 1U << PASS_SHADOW},
    {"back", 1U << PASS_BACK},
    {"stream", 1U << PASS_STREAM},
    {"liquid", 1U << PASS_LIQUID},
    {"front", 1U << PASS_FRONT | 1U << PASS_OVERLAY},
    {"full", PASSES_FULL},
    {"mask", 1U << PASS_MASK},
    {"layers", 1U << PASS_LAYERS},
    {"normal", 1U << PASS_NORMAL},
};
const size_t NAMED_PASS_COUNT = COUNT_OF(NAMED_PASSES);
