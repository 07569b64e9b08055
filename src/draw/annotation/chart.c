// The `chart` object, as two items: its paper, which seldom changes, and its lines.
#include "base/hash.h"
#include "draw/annotation/annotation.h"
#include "draw/annotation/chart_layout.h"
#include "draw/annotation/pen.h"

enum { FORMULA_PIECES = 320 };
// In ems.
static const double LINE_WIDTH = 0.15, TIP_RADIUS = 0.24, AXIS_WIDTH = 0.07;
static const double DRAWING_TIME = 1.2; // of a line that comes in by itself

static Color plot_color(const Canvas *canvas, const Chart *chart, size_t plot) {
    static const uint32_t PALETTES[2][6] = {
        {0x4cc2ff, 0xffc53d, 0xff7a93, 0x5fe0a0, 0xb9a0ff, 0xff9f55},
        {0x0a6fc2, 0xc26a00, 0xc92a54, 0x138a55, 0x6f42c8, 0x5b6470},
    };
    return pen_color(canvas, &chart->plots[plot].color,
                     color_rgb(PALETTES[canvas->light][plot % COUNT_OF(PALETTES[0])]));
}

// How much of the line has drawn itself in.
static double plot_drawn(const Canvas *canvas, const Chart *chart, size_t plot) {
    const double from = chart->plots[plot].from;
    const double own =
        from < 0 ? 1 : maths_smoothstep(from, from + DRAWING_TIME, canvas->frame->video_time);
    return maths_min(own, maths_smoothstep(0.5, 1, pen_drawn(canvas, chart->object)));
}

static Stroke plot_stroke(const Canvas *canvas, const Chart *chart, size_t plot, double em,
                          Box clip) {
    return (Stroke){plot_color(canvas, chart, plot), LINE_WIDTH * em, chart->plots[plot].dashed,
                    clip};
}

static Color backdrop_of(const Canvas *canvas, const Chart *chart) {
    return pen_color(canvas, &chart->backdrop,
                     canvas->light ? (Color){1, 1, 1, 0.7} : color_fade(color_rgb(0x07080f), 0.42));
}

static void draw_grid(const Canvas *canvas, const ChartLayout *layout, Color ink, double grown) {
    const Box area = layout->area;
    const Vec2 reach = vec2_lerp(area.low, area.high, grown);
    const double width = AXIS_WIDTH * layout->em, tick_length = 0.25 * layout->em;
    for (size_t axis = 0; axis < 2; axis++) {
        const Scale *scale = &layout->scales[axis];
        for (int64_t tick = scale->first; tick <= scale->last; tick++) {
            const double value = (double)tick * scale->step;
            const Vec2 at = chart_point(layout, value, value);
            const Vec2 foot = axis == 0 ? vec2(at.x, area.low.y) : vec2(area.low.x, at.y);
            const Vec2 line[] = {vec2_along(foot, vec2(axis == 1, axis == 0), -tick_length), foot,
                                 axis == 0 ? vec2(at.x, reach.y) : vec2(reach.x, at.y)};
            pen_line(canvas, (Outline){line, 2},
                     (Stroke){color_fade(ink, 0.6 * grown), width, false, layout->panel});
            pen_line(canvas, (Outline){line + 1, 2},
                     (Stroke){color_fade(ink, (tick == 0 ? 0.3 : 0.11) * grown), 0.7 * width, false,
                              layout->panel});
        }
    }
    const Vec2 axes[] = {{area.low.x, reach.y}, area.low, {reach.x, area.low.y}};
    pen_line(canvas, (Outline){axes, COUNT_OF(axes)},
             (Stroke){color_fade(ink, 0.7), width, false, layout->panel});
}

static void draw_paper(const Canvas *canvas, uint32_t index) {
    const Chart *chart = &canvas->scene->annotations->charts.items[index];
    ChartLayout layout = chart_lay_out(canvas, chart);
    const double em = layout.em, drawn = pen_drawn(canvas, chart->object);
    const Color backdrop = backdrop_of(canvas, chart),
                ink = pen_color(canvas, &chart->color,
                                backdrop.a > 0.5 ? pen_contrast(backdrop) : pen_ink(canvas));
    const double plate = maths_smoothstep(0, 0.3, drawn);
    pen_plate(canvas, layout.panel, 0.7 * em);
    canvas_fill(canvas, color_fade(backdrop, plate));
    if (chart->backdrop.count == 0) {
        pen_plate(canvas, box_grow(layout.panel, -0.025 * em), 0.7 * em);
        canvas_stroke(canvas, color_fade(ink, 0.12 * plate), 0.05 * em);
    }
    draw_grid(canvas, &layout, ink, maths_smoothstep(0, 0.6, drawn));
    for (size_t i = 0; i < layout.texts.count; i++) {
        const ChartText *text = &layout.texts.items[i];
        double shown = maths_smoothstep(0.25, 0.85, drawn);
        if (text->role == CHART_KEY && text->label.lettering.marks.count > 0) {
            shown = plot_drawn(canvas, chart, text->plot);
            Stroke stroke = plot_stroke(canvas, chart, text->plot, em, layout.panel);
            stroke.color = color_fade(stroke.color, maths_smoothstep(0, 0.3, shown));
            const Vec2 end =
                vec2_along(text->label.mounted.pose.origin, vec2(-em, 0), CHART_SAMPLE_GAP);
            const Vec2 sample[] = {vec2_along(end, vec2(-em, 0), CHART_SAMPLE), end};
            pen_line(canvas, (Outline){sample, 2}, stroke);
        }
        // Half a number would be a wrong one, so numbers fade in whole.
        pen_label(canvas, &text->label,
                  text->role == CHART_NUMBER
                      ? (Nib){.color = color_fade(ink, 0.78 * shown), .drawn = 1}
                      : (Nib){.color = ink, .drawn = shown});
    }
    chart_layout_free(&layout);
}

static void gather_formula(const Canvas *canvas, const Chart *chart, const Plot *plot,
                           const ChartLayout *layout, Points *points) {
    const Interval range = layout->scales[0].range;
    for (int32_t i = 0; i <= FORMULA_PIECES; i++) {
        const double x = maths_lerp(range.low, range.high, (double)i / FORMULA_PIECES);
        const Vec2 point = chart_point(layout, x, scale_formula(canvas, chart, plot, x));
        // A leap from above the chart to below it is a pole, not a line.
        const double last = i > 0 ? points->items[points->count - 1].y : point.y;
        if (maths_max(last, point.y) > layout->area.high.y &&
            maths_min(last, point.y) < layout->area.low.y) {
            ARRAY_PUSH(points, vec2(NAN, NAN));
        }
        ARRAY_PUSH(points, point);
    }
}

// The samples before this frame, and then the frame's own value.
static void gather_traced(const Canvas *canvas, const Chart *chart, const Plot *plot,
                          const ChartLayout *layout, Points *points) {
    const Frame *frame = canvas->frame;
    const size_t stride = canvas->scene->annotations->columns.count;
    const Vec2 units = {chart->axes[0].format.unit, chart->axes[1].format.unit};
    for (size_t row = 0; row < frame->history.count / stride &&
                         reading_sample_time(canvas->scene, row) < frame->time;
         row++) {
        const double *values = frame->history.items + row * stride;
        ARRAY_PUSH(points, chart_point(layout, values[chart->x_column] / units.x,
                                       values[plot->column] / units.y));
    }
    const Stage stage = reading_of(canvas);
    ARRAY_PUSH(points, chart_point(layout, stage_value(&stage, chart->x) / units.x,
                                   stage_value(&stage, plot->expression) / units.y));
}

static void draw_plot(const Canvas *canvas, const Chart *chart, const ChartLayout *layout,
                      size_t number, bool tip) {
    const Plot *plot = &chart->plots[number];
    const double drawn = plot_drawn(canvas, chart, number), em = layout->em;
    if (drawn <= 0 || (tip && plot->formula)) {
        return;
    }
    Points points = {0};
    (plot->formula ? gather_formula : gather_traced)(canvas, chart, plot, layout, &points);
    const size_t count = (size_t)ceil(drawn * (double)points.count);
    const Stroke stroke = plot_stroke(canvas, chart, number, em, box_grow(layout->area, 0.01 * em));
    const Vec2 last = points.items[count - 1];
    if (!tip) {
        pen_line(canvas, (Outline){points.items, count}, stroke);
    } else if (isfinite(last.x + last.y) && box_contains(stroke.clip, last)) {
        const double radius = TIP_RADIUS * em * maths_smoothstep(0, 0.2, drawn);
        canvas_disc(canvas, last, 1.9 * radius);
        canvas_fill(canvas, color_fade(stroke.color, 0.25));
        canvas_disc(canvas, last, radius);
        canvas_fill(canvas, stroke.color);
    }
    ARRAY_FREE(&points);
}

static void draw_lines(const Canvas *canvas, uint32_t index) {
    const Chart *chart = &canvas->scene->annotations->charts.items[index];
    ChartLayout layout = chart_lay_out(canvas, chart);
    for (int32_t tips = 0; tips < 2; tips++) {
        for (size_t i = 0; i < chart->plot_count; i++) {
            draw_plot(canvas, chart, &layout, i, tips);
        }
    }
    chart_layout_free(&layout);
}

void chart_list(const Canvas *canvas, uint32_t object, DrawList *list) {
    const uint32_t index = canvas->scene->objects.items[object].index;
    const Chart *chart = &canvas->scene->annotations->charts.items[index];
    const Stage stage = reading_of(canvas);
    const Color colors[] = {pen_color(canvas, &chart->color, (Color){0}),
                            backdrop_of(canvas, chart)};
    uint64_t state = reading_hash(&stage, &chart->title, 0);
    state = reading_hash(&stage, &chart->axes[0].label, state);
    state = reading_hash(&stage, &chart->axes[1].label, state);
    uint64_t lines = hash_bytes(canvas->frame->hash, &stage.time, sizeof stage.time);
    for (size_t i = 0; i < chart->plot_count; i++) {
        const Color color = plot_color(canvas, chart, i);
        const double values[] = {color.r, color.g, color.b, color.a, plot_drawn(canvas, chart, i)};
        state =
            reading_hash(&stage, &chart->plots[i].label, hash_bytes(state, values, sizeof values));
        // A formula may hold live values, and so change its curve or even the axis.
        const Expression formula = chart->plots[i].expression;
        for (size_t k = 0; k < formula.count && chart->plots[i].formula; k++) {
            const double term = formula.terms[k].kind == TERM_GAUGE
                                    ? stage_value(&stage, (Expression){&formula.terms[k], 1, NULL})
                                    : 0;
            state = hash_bytes(state, &term, sizeof term);
        }
    }
    DrawItem item = {.object = object,
                     .draw = draw_paper,
                     .index = index,
                     .bounds = mounted_bounds(stage_chart(&stage, chart)),
                     .state = state};
    annotation_add(canvas, list, item, colors, sizeof colors);
    item.draw = draw_lines;
    annotation_add(canvas, list, item, &lines, sizeof lines);
}
