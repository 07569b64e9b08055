// Joins what an SVG paints into one area.
#pragma once

#include "asset/drawing.h"
#include "asset/svg/document.h"

// Of all that is visible, or of `part` even if it is hidden.
bool svg_area(const SvgDocument *document, const SvgElement *part, Unfilled unfilled,
              Drawing *drawing, Error *error);
