// The parts into which a picture can be split.
#pragma once

#include <stddef.h>
#include <stdint.h>

// In drawing order.
typedef enum Pass {
    PASS_BACKGROUND,
    PASS_SHADOW,
    PASS_BACK,
    PASS_STREAM,
    PASS_LIQUID,
    PASS_FRONT,
    PASS_OVERLAY, // labels, which lie over every object
} Pass;

// Bit `pass` is set for each one.
typedef uint32_t Passes;

typedef struct NamedPass {
    const char *name;
    Passes passes;
} NamedPass;

// What --pass accepts.
extern const NamedPass NAMED_PASSES[];
extern const size_t NAMED_PASS_COUNT;
