// The geometry of a <path> or a basic shape, with its curves cut into straight pieces.
#pragma once

#include "asset/svg/document.h"
#include "geom/contour.h"

// In the element's own units. Each line has two points or more, and no neighbours are equal.
typedef struct SvgPath {
    Loops lines;
    ARRAY(bool) closed; // for each line
} SvgPath;

enum { SVG_MOST_POINTS = 200000 };

// Replaces `path`, which is empty for any other element.
// Lengths in % are of `viewport`.
bool svg_path_read(const SvgDocument *document, const SvgElement *element, Vec2 viewport,
                   SvgPath *path, Error *error);
void svg_path_free(SvgPath *path);
