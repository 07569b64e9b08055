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
    // These have no items, and are worked out from pictures of the liquid.
    PASS_SHADE,      // grey, for a game to multiply by a colour
    PASS_LIGHT,      // white, to lay over that
    PASS_DISTORTION, // offsets for a refraction shader
    PASS_COUNT,
} Pass;

// Bit `pass` is set for each one.
typedef uint32_t Passes;

#define PASSES_FULL ((Passes)(1U << PASS_MASK) - 1)

#define PASSES_WET ((Passes)(1U << PASS_STREAM | 1U << PASS_LIQUID))
#define PASSES_TINTED ((Passes)(1U << PASS_SHADE | 1U << PASS_LIGHT))
// Their pixels are directions, not colours.
#define PASSES_VECTORS ((Passes)(1U << PASS_NORMAL | 1U << PASS_DISTORTION))

// Instead of a layer's number, for the tinted passes of falling liquid.
#define LAYER_STREAM UINT32_MAX

typedef struct NamedPass {
    const char *name;
    Passes passes;
    uint32_t layer; // 0, or LAYER_STREAM
} NamedPass;

// What --pass accepts.
extern const NamedPass NAMED_PASSES[];
extern const size_t NAMED_PASS_COUNT;
