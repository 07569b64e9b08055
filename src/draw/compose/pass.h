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
    // These are no part of the full picture.
    PASS_MASK,   // the insides of vessels, white
    PASS_LAYERS, // their layers, white
    PASS_NORMAL, // a normal map; its items only fill in the silhouette where glass is quite clear
    PASS_COUNT,
} Pass;

// Bit `pass` is set for each one.
typedef uint32_t Passes;

#define PASSES_FULL ((Passes)(1U << PASS_MASK) - 1)

typedef struct NamedPass {
    const char *name;
    Passes passes;
} NamedPass;

// What --pass accepts.
extern const NamedPass NAMED_PASSES[];
extern const size_t NAMED_PASS_COUNT;
