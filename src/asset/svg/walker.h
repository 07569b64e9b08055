// What marks.c, which walks over the elements, shares with ink.c, which paints each.
#pragma once

#include "asset/svg/marks.h"

typedef enum SvgPurpose {
    PURPOSE_PAINT,
    PURPOSE_CLIP,    // only geometry counts
    PURPOSE_LIGHT,   // a mask by luminance
    PURPOSE_MEASURE, // finds a bounding box, and makes no marks
} SvgPurpose;

// What an element gets from those around it.
typedef struct SvgContext {
    Affine map; // to cm
    Vec2 viewport;
    SvgStyle style;
    double opacity;
    uint32_t clip;
    uint32_t depth;
    SvgDoubt doubt;
    SvgPurpose purpose;
    SvgMarks *marks; // where they go
    Box *measured;
} SvgContext;

typedef struct SvgWalker {
    SvgReader reader;
    const SvgElement *part;
    Unfilled unfilled;
    SvgPainting *painting;
    SvgPath path;
    size_t points;
} SvgWalker;

static inline SvgScale svg_scale(const SvgContext *context) {
    return (SvgScale){context->viewport, context->style.em};
}

// Adds the marks of a shape, or those that say where text or a picture may be.
bool svg_ink(SvgWalker *walker, const SvgElement *element, const SvgContext *context);
// Adds a mark that covers a box of the context's user space.
bool svg_ink_box(SvgWalker *walker, const SvgElement *element, const SvgContext *context, Box box);
// An attribute's length, which stays as it was if there is none.
bool svg_read_length(SvgWalker *walker, const SvgElement *element, const char *name, double whole,
                     double em, double *length);
