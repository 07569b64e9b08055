// A splash, a drip or a waterfall that is drawn and never simulated.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec2.h"
#include "keys/track.h"

typedef enum EffectKind {
    EFFECT_SPLASH,
    EFFECT_BURST,
    EFFECT_SPLAT,
    EFFECT_DRIP,
    EFFECT_FALL,
    EFFECT_JET,
    EFFECT_BOIL,
    EFFECT_RIPPLE,
    EFFECT_STRIP,
    EFFECT_KIND_COUNT,
} EffectKind;

enum { EFFECT_MOST_COUNT = 48 };

static inline bool effect_plays_once(EffectKind kind) {
    return kind <= EFFECT_SPLAT;
}

// Whether its liquid is meant to reach a side of its box.
static inline bool effect_runs_off(EffectKind kind) {
    return kind == EFFECT_DRIP || kind == EFFECT_FALL || kind == EFFECT_STRIP;
}

typedef struct Effect {
    EffectKind kind;
    uint32_t liquid;
    Track at; // the middle of its box
    Vec2 size;
    double time, duration;
    int64_t seed;
    double direction;      // degrees, counter-clockwise from the right
    double spread, energy; // from 0 to 1
    int64_t count;
    double pitch; // degrees by which it is seen from above; below 0 for the camera's
} Effect;
