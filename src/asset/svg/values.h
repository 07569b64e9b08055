// The small languages of SVG's attributes: numbers, lengths, transforms and view boxes.
#pragma once

#include "asset/svg/document.h"
#include "base/vec2.h"

// CSS has 96 pixels to the inch.
#define SVG_CM_PER_PIXEL (2.54 / 96)

// Where the axes and the origin go.
typedef struct Affine {
    Vec2 x, y, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0}, {0, 1}, {0, 0}})

static inline Vec2 affine_apply(Affine map, Vec2 point) {
    return vec2_along(vec2_along(map.origin, map.x, point.x), map.y, point.y);
}

// `inner`, and then `outer`.
Affine affine_chain(Affine outer, Affine inner);

// Skips spaces and commas.
const char *svg_skip(const char *text);
// Reads one number of a list, and moves `text` past it.
bool svg_number(const char **text, double *number);
// In pixels; 100% is `whole`. Leaves `length` as it was unless `text` is one.
bool svg_length(const char *text, double whole, double *length);
bool svg_transform(const char *text, Affine *map);

// The map from an <svg>'s or a <symbol>'s view box to a viewport of `size`, which becomes the size
// of the view box.
Affine svg_view(const SvgElement *element, Vec2 *size);
// In pixels; 0 where the file does not say.
Vec2 svg_page_size(const SvgDocument *document);
