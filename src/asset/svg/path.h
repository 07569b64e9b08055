// The geometry of a <path> or a basic shape, with its curves cut into straight pieces.
#pragma once

#include "asset/svg/style.h"
#include "geom/contour.h"

typedef enum LineEnd {
    LINE_OPEN,
    LINE_RETURNS, // to its start, where it has two caps and no join
    LINE_CLOSED,
} LineEnd;

// In the element's own units. No neighbours in a line are equal, nor its first and last points.
typedef struct SvgPath {
    Loops lines;
    ARRAY(LineEnd) ends; // for each line
} SvgPath;

enum { SVG_MOST_POINTS = 200000 };

// Replaces `path`. For an <image> or a <foreignObject>, it is their box.
bool svg_path_read(const SvgDocument *document, const SvgElement *element, const SvgStyle *style,
                   SvgScale scale, SvgPath *path, Error *error);
void svg_path_free(SvgPath *path);
