// Bubbles, foam and droplets over a vessel's layers.
#include "draw/raster/disc.h"
#include "draw/style/vessel/above.h"
#include "draw/style/vessel/layers.h"
#include "draw/style/vessel/plume.h"

// Whole pixels that come and go stand for a disc that grows and shrinks.
static void fill_blot(const Canvas *canvas, Vec2 at, double radius, Color color) {
    if (canvas->style->pixelated) {
        const double side =
            radius > 0.25 * canvas->pixel ? canvas->pixel * ceil(1.2 * radius / canvas->pixel) : 0;
        cairo_rectangle(canvas->cairo, at.x - side / 2, at.y - side / 2, side, side);
        color.a = 1;
        canvas_fill(canvas, color);
    } else if (canvas->style->shading == SHADING_SMOOTH) {
        disc_fill(canvas, at, 0, radius, color);
    } else {
        canvas_disc(canvas, at, radius);
        canvas_fill(canvas, color);
    }
}

// Ink goes behind all that is there, so that blots which touch share one outline.
static void fill_spray(const Canvas *canvas, Speck speck) {
    if (canvas->style->outline.spray > 0) {
        const double ink = outline_width(canvas, canvas->style->outline.spray, 0.7 * speck.radius);
        speck.color.a = 1;
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        canvas_disc(canvas, speck.at, speck.radius + ink);
        canvas_fill(canvas, canvas->style->ink);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    }
    const double round = canvas->style->shading == SHADING_SMOOTH && !canvas->style->pixelated
                             ? maths_smoothstep(1.5, 3, speck.radius / canvas->pixel)
                             : 0;
    fill_blot(canvas, speck.at, speck.radius,
              tone_layer_shade(speck.color, 0.2 * round * canvas->style->contrast));
    if (round > 0) {
        const Vec2 lit = vec2_scale(canvas->style->light, speck.radius);
        fill_blot(canvas, vec2_along(speck.at, lit, 0.18), 0.74 * speck.radius, speck.color);
        fill_blot(canvas, vec2_along(speck.at, lit, 0.42), 0.28 * speck.radius,
                  tone_white(0.9 * round * canvas->style->gloss));
    }
}

static void draw_bubble(const Canvas *canvas, Speck bubble) {
    const double radius = bubble.radius;
    Color light = tone_tint(bubble.color, 0.75);
    light.a = 1;
    if (canvas->style->shading != SHADING_SMOOTH || radius < 0.2 * canvas->pixel) {
        fill_blot(canvas, bubble.at, radius, light);
        return;
    }
    // A small one is a bright point, and a large one a ring with a glint.
    const double hollow = maths_smoothstep(canvas->pixel, 3 * canvas->pixel, radius);
    fill_blot(canvas, bubble.at, radius, color_fade(light, 0.85 - 0.6 * hollow));
    if (hollow > 0) {
        disc_fill(canvas, bubble.at, 0.76 * radius, radius, color_fade(light, 0.75 * hollow));
        fill_blot(canvas, vec2_along(bubble.at, canvas->style->light, 0.48 * radius), 0.26 * radius,
                  tone_white(0.9 * hollow));
    }
}

void paint_contents(const Canvas *canvas, const void *shape) {
    const ContentsShape *contents = shape;
    const GlassAbove above = contents->layers->above.glass;
    if (contents->plume) {
        plume_paint(canvas, contents->layers, contents->plume);
    }
    layers_cut_out(canvas, contents->layers);
    if (!above.view) {
        canvas_enter(canvas, contents->layers->level);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    for (size_t i = 0; i < contents->bubbles.count; i++) {
        draw_bubble(canvas, contents->bubbles.items[i]);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    for (size_t i = 0; i < contents->spray.count; i++) {
        fill_spray(canvas, contents->spray.items[i]);
    }
    if (!above.view) {
        layers_keep_inside(canvas, contents->layers);
    } else if (contents->spray.count > 0) {
        above_enter_view(canvas, above);
        canvas_area(canvas, above.view->bowl, true);
        canvas_keep(canvas);
    }
}
