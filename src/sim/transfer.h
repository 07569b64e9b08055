// Liquid on its way into or out of the particles, which trade with the rest of the world only
// through these records. Layers and streams hand each other a Portion.
#pragma once

#include "base/color.h"
#include "base/memory.h"
#include "base/vec2.h"
#include "base/volume.h"

typedef enum TransferKind {
    TRANSFER_SUPPLIED,     // new to the world
    TRANSFER_TO_VESSEL,    // joins the layers of `vessel`
    TRANSFER_TO_PARTICLES, // becomes particles
    TRANSFER_LOST,         // left the bounds, went down a drain or grew old
} TransferKind;

typedef struct Transfer {
    TransferKind kind;
    uint32_t vessel;
    uint32_t object; // where the liquid came from
    uint32_t liquid;
    Color color;
    Volume volume;
    Vec2 at, velocity;
    double width; // of the jet that carries it
} Transfer;

typedef ARRAY(Transfer) Transfers;
