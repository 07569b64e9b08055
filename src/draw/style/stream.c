// Falling liquid.
#include "draw/style/shape_paints.h"
#include "geom/ribbon.h"

enum { MOST_STEPS = 6 };

// A part of a stream's width.
typedef struct StreamStrand {
    double share;
    double shift;              // towards the light, as a share of the width
    double free_by, pooled_by; // cm by which the stream is wider, where it falls and in the pool
    bool glints;
} StreamStrand;

// At a lip, a strand that is shifted moves right up to the edge, to meet the pool's light band.
static void strand_path(const Canvas *canvas, const StreamShape *stream, StreamStrand strand) {
    const size_t count = stream->count;
    SCOPED RibbonPoint *part = mem_resize(NULL, count, sizeof *part);
    SCOPED Vec2 *sides = mem_resize(NULL, count, sizeof *sides);
    for (size_t i = 0; i < count; i++) {
        const StreamPoint *point = &stream->points[i];
        const double whole = maths_max(
            point->width + maths_lerp(strand.free_by, strand.pooled_by, point->pooled), 0);
        // Its glow gives way to the pool's.
        const double share = maths_lerp(strand.share, maths_min(strand.share, 1), point->pooled);
        double width = share * whole * (strand.glints ? point->glint : 1);
        double across = strand.shift * vec2_dot(point->side, canvas->style->light) * whole;
        if (strand.shift > 0) {
            const double band = maths_clamp(point->proud + canvas->pixel, width, whole);
            width = maths_lerp(width, band, point->pooled);
            const double edge = (whole - width) / 2 * vec2_dot(point->side, stream->up);
            across = maths_lerp(across, edge, point->pooled);
        }
        const double room = maths_max(whole - width, 0) / 2;
        across = maths_clamp(across, -room, room);
        part[i] = (RibbonPoint){vec2_along(point->at, point->side, across), width};
        sides[i] = point->side;
    }
    SCOPED Points polygon = {0};
    ribbon_outline_across(part, sides, count, &polygon);
    canvas_path(canvas, outline_of(&polygon), true);
}

static void fill_strand(const Canvas *canvas, const StreamShape *stream, Tone *tone, double amount,
                        StreamStrand strand) {
    SCOPED GradientStop *stops = mem_copy(stream->stops, stream->stop_count, sizeof *stops);
    for (size_t i = 0; i < stream->stop_count; i++) {
        stops[i].color = tone(stops[i].color, amount);
    }
    if (stream->stop_count == 1) {
        canvas_color(canvas, stops[0].color);
    } else {
        gradient_linear(canvas, stream->nodes.points[0],
                        stream->nodes.points[stream->nodes.count - 1], stops, stream->stop_count);
    }
    strand_path(canvas, stream, strand);
    blend_fill(canvas->cairo);
}

static void fill_smoothly(const Canvas *canvas, const StreamShape *stream, StreamStrand whole) {
    const double glow = stream->glow * canvas->style->glow;
    for (int32_t ring = 0; ring < 6 && glow > 0; ring++) {
        strand_path(canvas, stream, (StreamStrand){.share = 1.4 + 0.45 * ring});
        canvas_fill(canvas, color_fade(stream->stops[0].color, 0.06 * glow));
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    const double contrast = canvas->style->contrast, gloss = canvas->style->gloss;
    // Strands within strands make it round. Each is a step of a pixel or two.
    const int32_t steps = (int32_t)maths_clamp(stream->widest / canvas->pixel / 3, 1, MOST_STEPS);
    SCOPED GradientStop *stops = mem_copy(stream->stops, stream->stop_count, sizeof *stops);
    StreamShape core = *stream;
    core.stops = stops;
    for (int32_t step = 0; step <= steps; step++) {
        const double in = (double)step / (steps + 1), tone = (step + 0.5) / (steps + 1);
        const double lit = contrast * maths_lerp(-0.36 * (1 - glow), 0.24, tone);
        for (size_t i = 0; i < stream->stop_count; i++) {
            // It is clear in its middle only, as its sides mirror what is around it.
            const Color color = tone_clear(stream->stops[i].color,
                                           0.7 * stream->clarity * maths_smoothstep(0, 0.6, in));
            stops[i].color = tone_heat(color, 0.8 * glow * in);
        }
        const double share = 1 - in * (0.45 + 0.4 * in);
        fill_strand(canvas, &core, lit > 0 ? tone_tint : tone_layer_shade, fabs(lit),
                    (StreamStrand){share, 0.4 * (1 - share), 0, whole.pooled_by, false});
    }
    if (gloss > 0 && steps > 2) {
        // Light that has come through gathers in the edge that is turned away from it.
        fill_strand(canvas, stream, tone_tint, 0.2 * gloss,
                    (StreamStrand){0.07, -0.5, 0, whole.pooled_by, true});
    }
    if (gloss > 0) {
        fill_strand(canvas, stream, tone_tint, 0.78 * gloss,
                    (StreamStrand){0.16 - 0.01 * steps, 0.34, 0, whole.pooled_by, true});
    }
}

static void fill_plainly(const Canvas *canvas, const StreamShape *stream, StreamStrand whole) {
    const Style *style = canvas->style;
    fill_strand(canvas, stream, style->wireframe ? color_fade : tone_tint,
                style->wireframe ? 0.45 : style->pale.streams, whole);
    // Its highlight is its second tone, so only more tones bring a dark side.
    for (int32_t i = 0; style->shading == SHADING_CEL && style->tones > 2 && i < style->tones - 1;
         i++) {
        const CelTone cel = CEL_TONES[i];
        const double share = 0.35 * fabs(cel.reach);
        fill_strand(canvas, stream, cel.tone, cel.amount * style->contrast,
                    (StreamStrand){share, -copysign(0.8 * (1 - share), cel.reach), 0,
                                   whole.pooled_by, false});
    }
    if (!style->pixelated && style->gloss > 0) {
        fill_strand(canvas, stream, tone_tint, 0.45 * style->gloss,
                    (StreamStrand){0.32, 0.29, 0, whole.pooled_by, false});
    }
}

static void trim(const Canvas *canvas, const StreamTrim *trim) {
    canvas_disc(canvas, trim->center, trim->radius);
    cairo_clip(canvas->cairo);
    canvas_enter(canvas, trim->pose);
    canvas_path(canvas, trim->kept, true);
    canvas_keep(canvas);
}

void paint_stream(const Canvas *canvas, const void *shape) {
    const StreamShape *stream = shape;
    const Style *style = canvas->style;
    // The ink lies outside a falling stream, and moves inside to meet the ink of the pool.
    const double ink = maths_min(style->outline.streams * canvas->line, stream->widest);
    if (ink > 0) {
        strand_path(canvas, stream, (StreamStrand){.share = 1, .free_by = ink});
        canvas_fill(canvas, canvas->style->ink);
    }
    (style->shading == SHADING_SMOOTH ? fill_smoothly : fill_plainly)(
        canvas, stream, (StreamStrand){.share = 1, .pooled_by = -ink});
    if (style->wireframe) {
        for (size_t i = 0; i < stream->nodes.count; i++) {
            canvas_disc(canvas, stream->nodes.points[i], 1.3 * canvas->line);
        }
        canvas_fill(canvas, tone_white(1));
    }
    if (stream->trim.radius > 0) {
        trim(canvas, &stream->trim);
    }
}
