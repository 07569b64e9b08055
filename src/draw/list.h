// A picture as an ordered list of items, each of which knows its object and its pass.
#pragma once

#include "draw/canvas.h"
#include "draw/pass.h"

// `index` says which vessel, stream or wall. The transform and clip are restored afterwards.
typedef void DrawFunction(const Canvas *canvas, uint32_t index);

// The painter gives it its object's style and opacity, and leaves it out if --only does.
typedef struct DrawItem {
    uint32_t object;
    Pass pass;
    DrawFunction *draw;
    uint32_t index;
    // All that it touches, in the world. It is drawn alone on a transparent sheet of this size, so
    // it may use any operator. All zeros means the whole picture.
    Box bounds;
    // A hash of what it reads from the frame: while that and the camera stay the same, its sheet is
    // used again. Zero means that it is always drawn afresh.
    uint64_t state;
    // It draws for several objects, and sees to --only and opacity itself.
    bool shared;
} DrawItem;

typedef ARRAY(DrawItem) DrawList;

// Adds an object's items. The canvas has that object's style, and nothing to draw on.
typedef void Lister(const Canvas *canvas, uint32_t object, DrawList *list);

// Items are drawn pass by pass, and within a pass in the order of this list.
void list_frame(const Canvas *canvas, DrawList *list);
