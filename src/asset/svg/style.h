// The properties that say what an element covers, from its attributes, its `style`, and the rules
// of style sheets whose selector is one name, class or id.
#pragma once

#include "asset/svg/document.h"
#include "geom/stroke.h"

#define SVG_SPACES " \t\r\n"

typedef struct SvgStyle {
    bool filled, stroked, even_odd;
    bool hidden;  // by `visibility`, which a child may undo
    bool removed; // by `display`, which is not inherited
    Stroke stroke;
} SvgStyle;

extern const SvgStyle SVG_INITIAL_STYLE;

void svg_add_rules(SvgDocument *document, const char *sheet);
// Adds the bytes that it looked at to `work`.
SvgStyle svg_style(const SvgDocument *document, const SvgElement *element, SvgStyle parent,
                   size_t *work);
