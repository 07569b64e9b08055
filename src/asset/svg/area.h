// Joins the shapes of an SVG into one area. Clips, masks, markers and dashes are left out.
#pragma once

#include "asset/drawing.h"
#include "asset/svg/document.h"

// Of all that is visible, or of `part` even if it is hidden.
bool svg_area(const SvgDocument *document, const SvgElement *part, Unfilled unfilled,
              Drawing *drawing, Error *error);
