// A picture as an ordered list of items, each a shape and the style that paints it.
#pragma once

#include "draw/compose/intern.h"
#include "draw/compose/memo.h"
#include "draw/compose/pass.h"
#include "geom/pitch.h"
#include "scene/style.h"

// Of a type in draw/shape/shapes.h. Equal shapes have one address.
typedef struct ShapeRef {
    uint64_t kind; // a ShapeKind
    const void *data;
} ShapeRef;

typedef struct DrawItem {
    ShapeRef shape;
    // Optional: painted first, on the same cel. It is kept on its own, so that a still pool is not
    // shaded again because its bubbles moved.
    ShapeRef base;
    Pass pass;
    // All that it touches. It is painted alone on a transparent sheet of this size,
    // so it may use any operator.
    Box bounds;
    // In a pixelated style it is shifted to put `anchor` on a whole pixel. Its two sides then
    // match, and keep their shape as it moves.
    bool snaps;
    Vec2 anchor;
    double narrowed;     // the share by which it is then made narrower, about `anchor`
    bool reads_backdrop; // its canvas gets what the items before it left there
    bool fleeting;       // its shape is too large to intern, so it is painted every time

    // These come from its object.
    const Style *style;
    double pixel, line; // as in the canvas
    double opacity;
    uint32_t plane; // a Plane
    // Its shape lies at `depth`, seen with this pitch. Its bounds and anchor are projected already.
    Pitch pitch;
    double depth;
} DrawItem;

// All zeros is empty.
typedef struct DrawList {
    ARRAY(DrawItem) items; // drawn pass by pass, and within a pass in this order
    Interner shapes;
    Memo memo;
    ARRAY(void *) blocks; // of fleeting shapes
} DrawList;

// Once a frame is drawn: empties the list, and forgets the shapes that the frame did not have.
void list_end_frame(DrawList *list);
void list_free(DrawList *list);
