#include "asset/svg/paint.h"

#include <string.h>

#include "keys/css_color.h"

enum { MOST_LINKS = 16 };

// False if it is a colour that we cannot read, which then counts as opaque.
static bool read_color(const SvgStyle *style, const char *text, double opacity, SvgPaint *paint) {
    text = text && strcasecmp(text, "currentColor") == 0 ? style->values[SVG_COLOR] : text;
    Color color = {0, 0, 0, 1};
    const bool none = text && strcasecmp(text, "none") == 0;
    const bool known = !text || none || css_color_parse(text, &color);
    const double alpha = none ? 0 : known ? color.a * opacity : opacity;
    *paint = (SvgPaint){.alpha = alpha,
                        .light = known ? alpha * color_luma(color) : alpha,
                        .dark_in_places = !known};
    return known;
}

static const SvgElement *first_stop(const SvgDocument *document, const SvgElement *gradient) {
    for (int32_t i = 0; gradient && i < MOST_LINKS; i++) {
        for (const SvgElement *child = gradient->child; child; child = child->next) {
            if (svg_is(child, "stop") && svg_is(gradient, "linearGradient radialGradient")) {
                return child;
            }
        }
        gradient = svg_linked(document, svg_attribute(gradient, "href"));
    }
    return NULL;
}

static bool read_gradient(SvgReader *reader, const SvgElement *gradient, double opacity,
                          SvgPaint *paint) {
    *paint = (SvgPaint){0};
    const SvgElement *stop = first_stop(reader->document, gradient);
    SvgStyle parent;
    if (stop && !svg_style_in_place(reader, stop->parent, &parent)) {
        return false;
    }
    double brightest = 0;
    for (; stop; stop = stop->next) {
        SvgStyle style = parent;
        SvgPaint own;
        if (!svg_style(reader, stop, &style)) {
            return false;
        }
        if (svg_is(stop, "stop")) {
            read_color(&style, style.values[SVG_STOP_COLOR],
                       opacity * svg_style_share(&style, SVG_STOP_OPACITY), &own);
            paint->alpha = maths_max(paint->alpha, own.alpha);
            // Colour and opacity blend apart, so a clear white stop lights up an opaque black one.
            SvgPaint colour;
            read_color(&style, style.values[SVG_STOP_COLOR], 1, &colour);
            brightest = maths_max(brightest, colour.light);
            paint->light = brightest * paint->alpha;
            paint->uneven = own.alpha < SVG_FAINTEST ? "a gradient that fades out" : paint->uneven;
            paint->dark_in_places |= own.dark_in_places || own.light < SVG_FAINTEST;
        }
    }
    return true;
}

bool svg_paint(SvgReader *reader, const SvgElement *element, const SvgStyle *style,
               SvgProperty property, SvgPaint *paint) {
    const bool fill = property == SVG_FILL;
    const double opacity = svg_style_share(style, fill ? SVG_FILL_OPACITY : SVG_STROKE_OPACITY);
    const char *text = style->values[property] ? style->values[property] : fill ? "black" : "none";
    if (strncasecmp(text, "url(", 4) == 0) {
        const SvgElement *server = svg_linked(reader->document, text);
        if (server && svg_is(server, "linearGradient radialGradient")) {
            return read_gradient(reader, server, opacity, paint);
        }
        if (server && svg_is(server, "pattern")) {
            *paint = (SvgPaint){opacity, opacity, "a pattern", true};
            return true;
        }
        // What follows the link stands in for it.
        text += strcspn(text, ")");
        text += strspn(text, ")" SVG_SPACES);
        text = text[0] ? text : "none";
    }
    const bool known = read_color(style, text, opacity, paint);
    return known ||
           !(strstr(text, "context-") || strstr(text, "none") || strstr(text, "transparent")) ||
           svg_style_refuse(reader, element, style, property);
}

bool svg_check_filter(SvgReader *reader, const SvgElement *element, const SvgStyle *style) {
    const SvgElement *filter = svg_linked(reader->document, style->values[SVG_FILTER]);
    for (const SvgElement *step = filter ? filter->child : NULL; step; step = step->next) {
        // Shadows are made of floods and offsets too, and then laid under the drawing.
        if (svg_is(step, "feDisplacementMap feImage feTile") ||
            (!step->next && svg_is(step, "feFlood feOffset feMorphology feTurbulence "
                                         "feDiffuseLighting feSpecularLighting"))) {
            return svg_error(reader->document, element->line, reader->error,
                             "the filter of this <%s> redraws it with <%s>, which a shape cannot "
                             "follow; remove the filter, or export a PNG",
                             element->name, step->name);
        }
        reader->work += 16;
    }
    return true;
}
