#include "draw/particles/liquid.h"

#include "draw/palette.h"
#include "draw/particles/band.h"
#include "draw/particles/dots.h"
#include "draw/particles/dye.h"
#include "draw/particles/halo.h"
#include "draw/particles/sparkle.h"

static const Vec2 OVERHEAD = {-0.196, 0.981}, WINDOW = {-0.6, 0.8};

typedef struct Drawing {
    Canvas canvas; // in cells
    Cloud cloud;
    Rim rim;
    Beads beads;
    Dyes dyes;
} Drawing;

// No drop or thread is drawn with a half-width under `least`, unless it is fading.
static void beads_path(const Drawing *job, double least, double grow) {
    Points points = {0};
    for (size_t i = 0; i < job->beads.count; i++) {
        const Bead *bead = &job->beads.items[i];
        const double shown = maths_min(bead->width / (0.25 * sqrt(job->cloud.area)), 1);
        points.count = 0;
        const double outline = grow * (1 - 0.4 * bead->alone);
        bead_outline(&job->cloud, bead, shown * (maths_max(least - bead->width, 0) + outline),
                     &points);
        canvas_path(&job->canvas, outline_of(&points), true);
    }
    ARRAY_FREE(&points);
}

static void body_path(const Drawing *job, double least) {
    canvas_loops(&job->canvas, &job->rim.loops);
    beads_path(job, least, 0);
}

// Leaves the operator at ATOP, so that what follows stays within the liquid.
static void fill_body(const Drawing *job, Tone *tone, const Light *light, double least) {
    dyes_set_source(&job->dyes, &job->cloud, &job->canvas, tone, light);
    body_path(job, least);
    cairo_fill(job->canvas.cairo);
    cairo_set_operator(job->canvas.cairo, CAIRO_OPERATOR_ATOP);
}

static void fill_band(const Drawing *job, Tone *tone, Band band) {
    dyes_set_source(&job->dyes, &job->cloud, &job->canvas, tone, NULL);
    band_path(&job->cloud, &job->canvas, &job->rim, band);
    cairo_fill(job->canvas.cairo);
}

// Outside the free surface only, and as opaque as the liquid.
static void draw_outline(const Drawing *job, Tone *tone, double width, double least) {
    const Canvas *canvas = &job->canvas;
    cairo_t *cairo = canvas->cairo;
    cairo_push_group_with_content(cairo, CAIRO_CONTENT_ALPHA);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    for (size_t i = 0; i < job->rim.shores.ends.count; i++) {
        canvas_path(canvas, loops_get(&job->rim.shores, i), false);
    }
    canvas_stroke(canvas, palette_ink(), 2 * width);
    beads_path(job, least, width);
    cairo_fill(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OUT);
    body_path(job, least);
    cairo_fill(cairo);
    cairo_pattern_t *ring = cairo_pop_group(cairo);
    dyes_set_source(&job->dyes, &job->cloud, canvas, tone, NULL);
    cairo_set_operator(cairo, CAIRO_OPERATOR_ADD);
    cairo_mask(cairo, ring);
    cairo_pattern_destroy(ring);
}

static void draw_gloss(const Drawing *job, double size, double opacity) {
    const Band streak = {WINDOW, 0.55, 1.2 * size, 0, 2.2 * size, 1U << MATERIAL_JELLY};
    band_path(&job->cloud, &job->canvas, &job->rim, streak);
    canvas_fill(&job->canvas, palette_white(opacity));
    const Band bounce = {vec2_scale(WINDOW, -1), 0.3, 1.4 * size, 0, 1.8 * size,
                         1U << MATERIAL_JELLY};
    band_path(&job->cloud, &job->canvas, &job->rim, bounce);
    canvas_fill(&job->canvas, palette_white(opacity / 4));
}

static double band_width(const Canvas *canvas) {
    return maths_max(box_size(canvas->view).y / 200, 1.5 * canvas->pixel);
}

static void draw_glass(const Drawing *job) {
    const Canvas *canvas = &job->canvas;
    const double width = band_width(canvas);
    Light light = light_find(&job->cloud);
    fill_body(job, NULL, &light, 0.6 * canvas->line);
    light_free(&light);
    sparkle_grains(&job->cloud, canvas);
    sparkle_bubbles(&job->cloud, canvas);
    band_path(&job->cloud, canvas, &job->rim,
              (Band){OVERHEAD, 0, 2.4 * width, 0.5 * width, 0, 1U << MATERIAL_FLUID});
    canvas_fill(canvas, palette_white(0.09));
    fill_band(job, light_band, (Band){OVERHEAD, -0.2, width, 0.2 * width, 0, 1U << MATERIAL_FLUID});
    draw_gloss(job, width, 0.75);
    sparkle_drops(&job->cloud, canvas, &job->beads);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    sparkle_foam(&job->cloud, canvas);
}

static void draw_flat(const Drawing *job) {
    fill_body(job, NULL, NULL, 0);
}

static Color shaded(const Liquid *liquid, Color color) {
    (void)liquid;
    return palette_shade(color, 0.38);
}

static Color inked(const Liquid *liquid, Color color) {
    (void)liquid;
    return color_fade(palette_ink(), color.a);
}

static Color pale(const Liquid *liquid, Color color) {
    (void)liquid;
    return palette_tint(color, 0.45);
}

// The main body in its colour with a darker edge, away from `light`; drops and threads stay plain.
static void fill_two_tones(const Drawing *job, Vec2 light, double least) {
    const Canvas *canvas = &job->canvas;
    fill_body(job, NULL, NULL, least);
    dyes_set_source(&job->dyes, &job->cloud, canvas, shaded, NULL);
    cairo_push_group_with_content(canvas->cairo, CAIRO_CONTENT_ALPHA);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    canvas_loops(canvas, &job->rim.loops);
    canvas_fill(canvas, palette_ink());
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    beads_path(job, least, 0);
    cairo_fill(canvas->cairo);
    cairo_translate(canvas->cairo, light.x, light.y);
    canvas_loops(canvas, &job->rim.loops);
    cairo_fill(canvas->cairo);
    cairo_translate(canvas->cairo, -light.x, -light.y);
    cairo_pattern_t *shade = cairo_pop_group(canvas->cairo);
    cairo_mask(canvas->cairo, shade);
    cairo_pattern_destroy(shade);
}

static void draw_toon(const Drawing *job) {
    const Canvas *canvas = &job->canvas;
    const double width = band_width(canvas), least = 1.1 * canvas->line;
    fill_two_tones(job, vec2(-2.4 * width, 3.6 * width), least);
    sparkle_grains(&job->cloud, canvas);
    sparkle_bubbles(&job->cloud, canvas);
    fill_band(job, light_band, (Band){OVERHEAD, 0, 1.7 * width, 0, 0, 1U << MATERIAL_FLUID});
    draw_gloss(job, 1.2 * width, 1);
    sparkle_foam(&job->cloud, canvas);
    draw_outline(job, inked, 2.2 * canvas->line, least);
}

static void draw_pixel(const Drawing *job) {
    const Canvas *canvas = &job->canvas;
    const double least = 0.55 * canvas->pixel;
    // Round levels often fall on the middles of pixels, where the least stir would flip them.
    cairo_translate(canvas->cairo, 0, -0.23 * canvas->pixel);
    fill_two_tones(job, vec2(-canvas->pixel, 2 * canvas->pixel), least);
    sparkle_grains(&job->cloud, canvas);
    sparkle_bubbles(&job->cloud, canvas);
    fill_band(job, light_band, (Band){{0, 1}, -0.2, canvas->pixel, 0, 0, 0});
    // Drops and threads have no ring, which would swallow them, and they cross the body's.
    canvas_loops(canvas, &job->rim.loops);
    canvas_ring(canvas, color_fade(palette_ink(), job->dyes.items[0].color.a));
    dyes_set_source(&job->dyes, &job->cloud, canvas, NULL, NULL);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    beads_path(job, least, 0);
    cairo_fill(canvas->cairo);
}

static void draw_diagram(const Drawing *job) {
    fill_body(job, pale, NULL, 0);
    draw_outline(job, shaded, 1.3 * job->canvas.line, 0);
}

static void draw_white(const Drawing *job) {
    body_path(job, 0);
    canvas_fill(&job->canvas, palette_white(1));
}

static void (*const STYLES[])(const Drawing *job) = {
    [STYLE_GLASS] = draw_glass, [STYLE_FLAT] = draw_flat,       [STYLE_TOON] = draw_toon,
    [STYLE_PIXEL] = draw_pixel, [STYLE_DIAGRAM] = draw_diagram,
};

static void draw_surface(const Canvas *canvas, uint32_t pass) {
    Drawing job;
    if (!cloud_build(&job.cloud, canvas, cloud_seen(canvas))) {
        return;
    }
    job.rim = rim_trace(&job.cloud);
    job.beads = beads_find(&job.cloud);
    job.dyes = dyes_find(&job.cloud);
    cairo_save(canvas->cairo);
    job.canvas = cloud_enter(&job.cloud, canvas);
    (pass == PASS_LAYERS ? draw_white : STYLES[canvas->style])(&job);
    cairo_restore(canvas->cairo);
    if (canvas->style == STYLE_GLASS && pass == PASS_LIQUID) {
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        halo_paint(&job.cloud, canvas);
    }
    dyes_free(&job.dyes);
    ARRAY_FREE(&job.beads);
    rim_free(&job.rim);
    cloud_free(&job.cloud);
}

// Grows the item of each particle's style around it, and says whether any of them glows.
static bool include_particles(const Scene *scene, const FrameParticles *particles,
                              DrawItem *items) {
    bool glows = false;
    for (size_t i = 0; i < particles->count; i++) {
        const FrameParticle *particle = &particles->items[i];
        const Style style = scene->objects.items[particle->object].style;
        if (!items[style].draw) {
            items[style] = (DrawItem){.object = particle->object,
                                      .pass = PASS_LIQUID,
                                      .index = PASS_LIQUID,
                                      .draw = style == STYLE_DEBUG ? dots_draw : draw_surface,
                                      .bounds = box_empty(),
                                      .shared = true};
        }
        items[style].bounds = box_include(items[style].bounds, vec2(particle->x, particle->y));
        glows = glows || scene->liquids.items[particle->liquid].glow > 0;
    }
    return glows;
}

void particle_liquid_list(const Canvas *canvas, DrawList *list) {
    const Scene *scene = canvas->scene;
    DrawItem items[STYLE_DEBUG + 1] = {{0}};
    bool glows = include_particles(scene, &canvas->frame->particles, items);
    glows = include_particles(scene, &canvas->frame->overlap, items) || glows;
    for (Style style = STYLE_GLASS; style <= STYLE_DEBUG; style++) {
        Canvas styled = *canvas;
        canvas_set_style(&styled, style);
        const double size = maths_max(scene->particles.spacing, scene->particles.radius);
        const double reach = 6 * size + 32 * styled.line + (glows ? halo_reach(&styled) : 0);
        items[style].bounds = box_grow(items[style].bounds, reach);
        if (items[style].draw) {
            ARRAY_PUSH(list, items[style]);
        }
        // All particle liquid counts as the first layer.
        if (items[style].draw && canvas->layer <= 1) {
            items[style].pass = items[style].index = PASS_LAYERS;
            items[style].draw = draw_surface;
            ARRAY_PUSH(list, items[style]);
        }
    }
}
