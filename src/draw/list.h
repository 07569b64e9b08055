// A picture as an ordered list of items, each of which knows its object and its pass.
#pragma once

#include "draw/canvas.h"

// In drawing order.
typedef enum Pass { PASS_SHADOW, PASS_BACK, PASS_STREAM, PASS_LIQUID, PASS_FRONT } Pass;

// `index` says which vessel, stream or wall. The transform and clip are restored afterwards.
typedef void DrawFunction(const Canvas *canvas, uint32_t index);

typedef struct DrawItem {
    uint32_t object;
    Pass pass;
    DrawFunction *draw;
    uint32_t index;
} DrawItem;

typedef ARRAY(DrawItem) DrawList;
