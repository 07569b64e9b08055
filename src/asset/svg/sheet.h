// The rules of an SVG's style sheets, and their selectors.
#pragma once

#include "asset/svg/document.h"

// Adds those of a <style>. False if they are too many.
bool svg_add_rules(SvgDocument *document, const SvgElement *style, const char *sheet);

typedef enum SvgMatch {
    MATCH_NO,
    MATCH_UNKNOWN, // the selector has something that we cannot read
    MATCH_YES,
} SvgMatch;

// Gives the selector's specificity too, and adds the bytes that it looked at to `work`. It gives
// up once that is past SVG_MOST_WORK.
SvgMatch svg_match(const char *selector, const SvgElement *element, uint32_t *specificity,
                   size_t *work);

enum { SVG_MOST_WORK = 32 << 20 };

void svg_blank_comments(char *css);
// The first of `marks` that is outside quotes and brackets, or else the end.
const char *svg_find_mark(const char *css, const char *marks);
