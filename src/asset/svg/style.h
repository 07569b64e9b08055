// The properties that say what an element covers, from its attributes, its `style` and the style
// sheets, as CSS cascades and inherits them.
#pragma once

#include "asset/svg/values.h"

typedef enum SvgProperty {
    // These are inherited:
    SVG_FILL,
    SVG_FILL_OPACITY,
    SVG_FILL_RULE,
    SVG_CLIP_RULE,
    SVG_COLOR,
    SVG_VISIBILITY,
    SVG_STROKE,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_CAP,
    SVG_JOIN,
    SVG_MITRE_LIMIT,
    SVG_DASHES,
    SVG_DASH_OFFSET,
    SVG_MARKER_START,
    SVG_MARKER_MID,
    SVG_MARKER_END,
    SVG_TEXT_ANCHOR,
    SVG_PAINT_ORDER,
    // And these are not:
    SVG_DISPLAY,
    SVG_OPACITY,
    SVG_OVERFLOW,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_MASK_TYPE,
    SVG_FILTER,
    SVG_TRANSFORM,
    SVG_TRANSFORM_ORIGIN,
    SVG_TRANSFORM_BOX,
    SVG_VECTOR_EFFECT,
    SVG_FONT_SIZE,
    SVG_STOP_COLOR,
    SVG_STOP_OPACITY,
    SVG_ANIMATION,
    SVG_X,
    SVG_Y,
    SVG_WIDTH,
    SVG_HEIGHT,
    SVG_CX,
    SVG_CY,
    SVG_RX,
    SVG_RY,
    SVG_R,
    SVG_D,
    SVG_PROPERTY_COUNT,
} SvgProperty;

// With all zeros but `em`, it is what the root inherits.
typedef struct SvgStyle {
    const char *values[SVG_PROPERTY_COUNT]; // with no spaces around them; NULL for the initial one
    bool css_transform;                     // rather than the attribute
    double em;                              // NaN if the font's size is not known
} SvgStyle;

// What reading a document's styles needs.
typedef struct SvgReader {
    const SvgDocument *document;
    Arena arena; // holds the values
    size_t work; // bytes looked at so far
    Error *error;
} SvgReader;

// Turns the style of the element's parent, or of the <use> that shows it, into its own.
bool svg_style(SvgReader *reader, const SvgElement *element, SvgStyle *style);
// The style that it has where it stands in the file.
bool svg_style_in_place(SvgReader *reader, const SvgElement *element, SvgStyle *style);

bool svg_style_is(const SvgStyle *style, SvgProperty property, const char *word);
// Whether it has a value other than `none`.
bool svg_style_has(const SvgStyle *style, SvgProperty property);
// An opacity, from 0 to 1.
double svg_style_share(const SvgStyle *style, SvgProperty property);
// Reports that a property's value cannot be honoured. Returns false.
bool svg_style_refuse(SvgReader *reader, const SvgElement *element, const SvgStyle *style,
                      SvgProperty property);
