// A tap's nozzle.
#include "draw/style/fittings.h"
#include "geom/derive.h"

// The pieces of the nozzle from the top down, in units of its size; y = 0 is the opening.
typedef struct NozzlePiece {
    double low, high, low_radius, high_radius;
} NozzlePiece;

static const NozzlePiece PIECES[] = {
    {1.55, 2.0, 0.52, 0.52},
    {0.2, 1.2, 0.6, 0.76},
    {1.15, 1.6, 0.92, 0.92},
    {-0.04, 0.26, 0.66, 0.66},
};

static void use_chrome(const Canvas *canvas, double radius) {
    const GradientStop stops[] = {
        {0, color_rgb(0x6d7793)},    {0.16, color_rgb(0xcfd7ea)}, {0.3, color_rgb(0xffffff)},
        {0.46, color_rgb(0xb4bdd4)}, {0.72, color_rgb(0x59627e)}, {0.9, color_rgb(0x8f9ab8)},
        {1, color_rgb(0x4a526b)},
    };
    const double lit = -radius * style_hand(canvas->style);
    gradient_linear(canvas, vec2(lit, 0), vec2(-lit, 0), stops, COUNT_OF(stops));
}

static Finish finish_of(const Canvas *canvas, double size) {
    const Color metal = color_rgb(0xaab4cc);
    const Style *style = canvas->style;
    const double line =
        style->pixelated ? 0 : outline_width(canvas, style->outline.fittings, 0.16 * size);
    return style->wireframe ? (Finish){.edge = metal, .line = line}
                            : (Finish){.fill = metal, .edge = canvas->style->ink, .line = line};
}

void paint_nozzle(const Canvas *canvas, const void *shape) {
    const NozzleShape *nozzle = shape;
    const double size = nozzle->width;
    canvas_enter(canvas, nozzle->pose);
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        const NozzlePiece *piece = &PIECES[i];
        const Vec2 corners[] = {{-piece->low_radius * size, piece->low * size},
                                {piece->low_radius * size, piece->low * size},
                                {piece->high_radius * size, piece->high * size},
                                {-piece->high_radius * size, piece->high * size}};
        Points outline = {0};
        derive_rounded((Outline){corners, COUNT_OF(corners)}, true, 0.1 * size, &outline);
        canvas_path(canvas, outline_of(&outline), true);
        if (canvas->style->shading == SHADING_SMOOTH) {
            use_chrome(canvas, piece->high_radius * size);
            cairo_fill_preserve(canvas->cairo);
            canvas_stroke(canvas, color_fade(canvas->style->ink, 0.35), 0.025 * size);
            if (canvas->style->outline.fittings > 0) {
                canvas_path(canvas, outline_of(&outline), true);
                canvas_stroke(canvas, canvas->style->ink, finish_of(canvas, size).line);
            }
        } else {
            fittings_paint(canvas, finish_of(canvas, size));
        }
        ARRAY_FREE(&outline);
    }
    cairo_restore(canvas->cairo);
    if (canvas->style->pixelated && canvas->style->outline.fittings > 0) {
        canvas_outline_pixels(canvas, canvas->style->ink);
    }
}
