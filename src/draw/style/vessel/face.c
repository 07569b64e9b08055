#include "draw/style/vessel/face.h"

#include "draw/style/vessel/layers.h"

enum { SMALL_SPRITE = 40 }; // pixels across

typedef struct TopFace {
    Area area;
    Interval walled; // as in a LayerView
    bool whole;      // else it runs on into another, and its ends get no line
} TopFace;

static const Interval ANYWHERE = {-HUGE_VAL, HUGE_VAL};

static double surface_shown(const Canvas *canvas, const LayersShape *shape) {
    return shape->above.overhead ? 0 : layers_surface_shown(canvas, shape);
}

// Its near edge, or `all` of it, as far as it is walled.
static void edge_path(const Canvas *canvas, TopFace face, bool all) {
    SCOPED Points run = {0};
    for (size_t i = 0; i < face.area.count; i++) {
        const Outline loop = area_loop(face.area, i);
        const size_t half = loop.count / 2, edges = all ? loop.count : half;
        for (size_t k = 0; k <= edges; k++) {
            const Vec2 at = loop.points[k % loop.count], next = loop.points[(k + 1) % loop.count];
            const double x = (at.x + next.x) / 2;
            const bool end = (k + 1) % half == 0;
            ARRAY_PUSH(&run, at);
            if (k == edges || x < face.walled.low || x > face.walled.high ||
                (end && !(all && face.whole))) {
                canvas_path(canvas, (Outline){run.items, run.count > 1 ? run.count : 0}, false);
                run.count = 0;
            }
        }
    }
}

// That of the top layer, or of the one under a first film, so that it does not jump.
static Color face_color(const LayersShape *shape) {
    const LayerShape *top = &shape->layers[shape->count - 1];
    const double film = (top->high - top->low) / (0.004 * shape->profile->size);
    return shape->count > 1 && film < 1 ? color_mix(top[-1].color, top->color, maths_max(film, 0))
                                        : top->color;
}

// A palette's lighter tone may be of another hue, and a whole face of it would be a second liquid.
static void leave_rim_of_face(const Canvas *canvas, Area face, Color color) {
    const bool ringed = box_size(area_bounds(face)).y > 3.5 * canvas->pixel;
    cairo_save(canvas->cairo);
    canvas_area(canvas, face, true);
    cairo_clip(canvas->cairo);
    for (int32_t way = -1; way <= (ringed ? 1 : -1); way += 2) {
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, 0, way * canvas->pixel);
        canvas_area(canvas, face, true);
        cairo_restore(canvas->cairo);
        cairo_clip(canvas->cairo);
    }
    canvas_area(canvas, face, true);
    canvas_fill(canvas, color);
    cairo_restore(canvas->cairo);
}

// It mirrors more of the light towards its far edge, where it is seen at a lower angle.
static void fill_mirroring(const Canvas *canvas, const LayersShape *shape, Area face, Color color) {
    const Style *style = canvas->style;
    const double tint = style->band.depth > 0 ? style->band.tint : 0;
    const Box box = area_bounds(shape->above.views[shape->count - 1].face);
    color = tone_heat(color, 0.15 * shape->layers[shape->count - 1].glow * style->glow);
    const GradientStop stops[] = {{0, tone_tint(color, 0.42 * tint)},
                                  {0.55, tone_tint(color, 0.7 * tint)},
                                  {1, tone_tint(color, 1.1 * tint)}};
    gradient_linear(canvas, box.low, vec2(box.low.x, box.high.y), stops, COUNT_OF(stops));
    canvas_area(canvas, face, true);
    blend_fill(canvas->cairo);
}

// From 1 down to 0, as the last of a layer that is being poured off runs out.
static double film_left(const LayersShape *shape) {
    const LayerShape *top = &shape->layers[shape->count - 1];
    const Interval walled = shape->above.views[shape->count - 1].walled;
    return shape->count > 1 && isinf(walled.low) != isinf(walled.high)
               ? maths_clamp((top->high - top->low) / (0.025 * shape->profile->size), 0, 1)
               : 1;
}

// That film draws back towards the lip, and uncovers the layer under it.
static void fill_draining(const Canvas *canvas, const LayersShape *shape, Area face, double left) {
    const LayerShape *top = &shape->layers[shape->count - 1];
    const LayerView *view = &shape->above.views[shape->count - 1];
    const Box box = area_bounds(view->face);
    const bool leftwards = isinf(view->walled.high);
    const double lip = leftwards ? box.low.x : box.high.x;
    const Vec2 radii = {1.7 * maths_max(box_size(box).x * sqrt(left), canvas->pixel),
                        maths_max(box_size(box).y, canvas->pixel)};
    fill_mirroring(canvas, shape, face, color_fade(top[-1].color, 1 - 0.4 * top[-1].clarity));
    cairo_push_group(canvas->cairo);
    fill_mirroring(canvas, shape, face, color_fade(top->color, 1 - 0.4 * top->clarity));
    const GradientStop stops[] = {{0.7, {.a = 0}}, {0.82, {.a = 1}}};
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    gradient_radial(canvas, vec2(lip, box_center(box).y), radii, stops, COUNT_OF(stops));
    blend_paint(canvas->cairo);
    blend_pop_group_to_source(canvas->cairo);
    blend_paint(canvas->cairo);
}

static void fill_face(const Canvas *canvas, const LayersShape *shape, TopFace face) {
    const Style *style = canvas->style;
    const double shown = surface_shown(canvas, shape),
                 tint = style->band.depth > 0 ? style->band.tint : 0;
    const bool smooth = style->shading == SHADING_SMOOTH;
    Color color = smooth ? face_color(shape) : shape->layers[shape->count - 1].color;
    // What a clear surface mirrors hides some of what is under it.
    color.a *= shown * (1 - 0.4 * shape->layers[shape->count - 1].clarity);
    if (face.area.count == 0 || shown == 0 || (tint == 0 && style->shading == SHADING_NONE)) {
        return;
    }
    if (!smooth) {
        canvas_area(canvas, face.area, true);
        canvas_fill(canvas, tone_tint(color, 0.8 * tint));
        if (style->pixelated && shape->profile->size < SMALL_SPRITE * canvas->pixel) {
            leave_rim_of_face(canvas, face.area, color);
        }
        return;
    }
    const double left = film_left(shape);
    if (left < 1) {
        fill_draining(canvas, shape, face.area, left);
    } else {
        fill_mirroring(canvas, shape, face.area, color);
    }
    // The meniscus.
    const double width = layers_meniscus_width(canvas, shape);
    color.a = shown;
    if (width > canvas->pixel) {
        edge_path(canvas, face, true);
        canvas_stroke(canvas, color_fade(tone_tint(color, 0.68), 0.8 * style->gloss), width);
    }
    edge_path(canvas, face, false);
    canvas_stroke(canvas, color_fade(tone_tint(color, 0.85), 0.85 * style->gloss), 1.2 * width);
}

static void draw_face(const Canvas *canvas, const LayersShape *shape, TopFace face) {
    const Style *style = canvas->style;
    fill_face(canvas, shape, face);
    const double lines = style->outline.surface / 2 * surface_shown(canvas, shape);
    if (lines > 0) {
        edge_path(canvas, (TopFace){face.area, ANYWHERE, face.whole}, true);
        canvas_stroke(canvas, style->wireframe ? tone_white(1) : style->ink,
                      outline_width(canvas, lines, 0.03 * shape->profile->size));
    }
}

void face_draw(const Canvas *canvas, const LayersShape *shape) {
    const LayerView *view = &shape->above.views[shape->count - 1];
    draw_face(canvas, shape, (TopFace){view->face, view->walled, shape->region.count == 0});
}

void paint_tongue(const Canvas *canvas, const void *shape) {
    const TongueShape *tongue = shape;
    if (tongue->layers->above.views[tongue->layers->count - 1].face.count == 0) {
        return;
    }
    draw_face(canvas, tongue->layers, (TopFace){tongue->face, ANYWHERE, false});
    if (canvas->style->shading == SHADING_SMOOTH) {
        const GradientStop stops[] = {{0, {.a = 0}}, {0.9, {.a = 1}}};
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
        gradient_linear(canvas, tongue->from, tongue->to, stops, COUNT_OF(stops));
        blend_paint(canvas->cairo);
    }
}
