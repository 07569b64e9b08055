#include "draw/compose/pass.h"

#include "base/memory.h"

const NamedPass NAMED_PASSES[] = {
    {"background", 1U << PASS_BACKGROUND, 0},
    {"shadow", 1U << PASS_SHADOW, 0},
    {"back", 1U << PASS_BACK, 0},
    {"stream", 1U << PASS_STREAM, 0},
    {"liquid", 1U << PASS_LIQUID, 0},
    {"front", 1U << PASS_FRONT | 1U << PASS_OVERLAY, 0},
    {"full", PASSES_FULL, 0},
    {"mask", 1U << PASS_MASK, 0},
    {"layers", 1U << PASS_LAYERS, 0},
    {"normal", 1U << PASS_NORMAL, 0},
    {"shade", 1U << PASS_SHADE, 0},
    {"light", 1U << PASS_LIGHT, 0},
    {"stream-shade", 1U << PASS_SHADE, LAYER_STREAM},
    {"stream-light", 1U << PASS_LIGHT, LAYER_STREAM},
    {"distortion", 1U << PASS_DISTORTION, 0},
};
const size_t NAMED_PASS_COUNT = COUNT_OF(NAMED_PASSES);
