// How much a fill, a stroke or a filter shows.
#pragma once

#include "asset/svg/style.h"

// Less than this cannot be seen.
#define SVG_FAINTEST 0.01

typedef struct SvgPaint {
    double alpha;       // the most that it has anywhere
    double light;       // likewise its luminance times its alpha, which is what a mask lets through
    const char *uneven; // what it is, if it may be clear in places; or NULL
    bool dark_in_places;
} SvgPaint;

// `property` is SVG_FILL or SVG_STROKE. Their own opacity is counted.
bool svg_paint(SvgReader *reader, const SvgElement *element, const SvgStyle *style,
               SvgProperty property, SvgPaint *paint);
// Refuses a filter that does more than blur, shade or recolour what is drawn.
bool svg_check_filter(SvgReader *reader, const SvgElement *element, const SvgStyle *style);
