// An ice cube from above.
#include "draw/shape/above/cube.h"

#include "draw/style/shape_paints.h"
#include "draw/style/solid/soak.h"

// Of its part in the air, or of that in the drink.
typedef struct IceTones {
    Color plain, deep, light;
    double edges; // their strength
} IceTones;

static void shade_facet(const Canvas *canvas, const CubeShape *cube, IceTones tones,
                        CubeFacet facet) {
    const Style *style = canvas->style;
    const double lit = style->contrast * (0.2 + 0.28 * facet.lit);
    canvas_path(canvas, facet.edge, true);
    if (style->shading != SHADING_SMOOTH) {
        canvas_fill(canvas, facet.lit > 0.3
                                ? color_fade(tones.light, 0.6 * style->contrast)
                                : color_fade(tones.deep,
                                             (facet.lit < -0.2 ? 0.45 : 0.15) * style->contrast));
        if (facet.lit > -0.2 && !style->pixelated) {
            canvas_path(canvas, facet.edge, true);
            canvas_stroke(canvas, color_fade(tone_tint(tones.light, 0.4), 0.8 * style->gloss),
                          0.028 * cube->side);
        }
        return;
    }
    // It mirrors the light at its upper edge, and lower down shows the drink.
    const Box box = outline_bounds(facet.edge);
    const GradientStop stops[] = {
        {0, color_fade(tones.deep, style->contrast * (0.4 - 0.25 * facet.lit))},
        {0.55, color_fade(tones.light, maths_max(0.35 * lit, 0))},
        {1, color_fade(tones.light, maths_max(0.12 + 1.1 * lit, 0))}};
    gradient_linear(canvas, box.low, vec2(box.low.x, box.high.y), stops, COUNT_OF(stops));
    cairo_fill_preserve(canvas->cairo);
    canvas_stroke(canvas, color_fade(tones.light, tones.edges * (0.2 + 0.15 * facet.lit)),
                  maths_max(0.018 * cube->side, canvas->pixel));
}

// Along the stretch of a facet's edge that is furthest towards the light.
static void draw_glint(const Canvas *canvas, const CubeShape *cube, IceTones tones,
                       CubeFacet facet) {
    const Vec2 light = canvas->style->light;
    const Vec2 tip = vec2_along(box_center(outline_bounds(facet.edge)), light, 0.42 * cube->side);
    const double strength = canvas->style->gloss * maths_smoothstep(-0.7, 0.3, facet.lit);
    const GradientStop stops[] = {{0, color_fade(tone_tint(tones.light, 0.8), strength)},
                                  {0.45, color_fade(tones.light, 0.85 * strength)},
                                  {1, color_fade(tones.light, 0)}};
    gradient_radial(canvas, tip, vec2(0.5 * cube->side, 0.5 * cube->side), stops, COUNT_OF(stops));
    canvas_path(canvas, facet.edge, true);
    canvas_line_width(canvas, 0.05 * cube->side);
    blend_stroke(canvas->cairo);
}

// Its frosted middle, and the light that gathers in its far corner.
static void draw_heart(const Canvas *canvas, const CubeShape *cube, IceTones tones) {
    static const double BUBBLES[][3] = {
        {0.1, -0.08, 0.026}, {-0.12, -0.15, 0.017}, {0.17, 0.08, 0.014}, {-0.03, 0.03, 0.02}};
    const Vec2 radii = {0.42 * cube->side, 0.42 * cube->side};
    for (size_t i = 0; i < COUNT_OF(cube->far); i++) {
        canvas_path(canvas, cube->far[i].edge, true);
        canvas_stroke(canvas, color_fade(tones.light, 0.13 * tones.edges * tones.edges),
                      0.03 * cube->side);
    }
    gradient_glow(canvas, cube->middle, radii, color_fade(tones.light, 0.35));
    gradient_glow(canvas, vec2_along(cube->middle, canvas->style->light, -0.5 * cube->side),
                  vec2_scale(radii, 1.3), color_fade(tones.light, 0.5));
    for (size_t i = 0; i < COUNT_OF(BUBBLES); i++) {
        canvas_disc(canvas,
                    vec2_along(cube->middle, vec2(BUBBLES[i][0], BUBBLES[i][1]), cube->side),
                    BUBBLES[i][2] * cube->side);
    }
    canvas_fill(canvas, color_fade(tones.light, 0.6));
}

// All of it, on a group that becomes the source.
static void use_ice(const Canvas *canvas, const CubeShape *cube, IceTones tones, Color rim) {
    const Style *style = canvas->style;
    const bool smooth = style->shading == SHADING_SMOOTH, inked = style->outline.solids > 0;
    cairo_push_group(canvas->cairo);
    canvas_color(canvas, tones.plain);
    blend_paint(canvas->cairo);
    if (smooth) {
        draw_heart(canvas, cube, tones);
    }
    for (size_t i = 0; i < COUNT_OF(cube->near); i++) {
        shade_facet(canvas, cube, tones, cube->near[i]);
    }
    for (size_t i = 0; i < COUNT_OF(cube->near) && smooth; i++) {
        draw_glint(canvas, cube, tones, cube->near[i]);
    }
    canvas_path(canvas, cube->hull, true);
    canvas_keep(canvas);
    canvas_path(canvas, cube->hull, true);
    if (style->pixelated) {
        canvas_ring(canvas, inked ? style->ink : rim);
    } else {
        canvas_stroke(canvas,
                      inked ? style->ink : color_fade(rim, maths_min(0.7 * tones.edges, 0.9)),
                      (inked ? style->outline.solids : 1.2) * canvas->line);
    }
    blend_pop_group_to_source(canvas->cairo);
}

// The surface mirrors so much that little shows through it, and through a head nothing does.
static void draw_wet(const Canvas *canvas, const CubeShape *cube, double opacity) {
    const Color drink = {cube->liquid.r, cube->liquid.g, cube->liquid.b, 1};
    const double luma = color_luma(drink);
    const IceTones tones = {color_fade(soak_color(drink), maths_min(0.5 + 0.7 * luma, 1) * opacity),
                            tone_shade(drink, 0.2), soak_light(drink),
                            maths_min(0.55 + 0.7 * luma, 1)};
    use_ice(canvas, cube, tones, tones.light);
    blend_paint(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    canvas_path(canvas, cube->beyond, true);
    const bool smooth = canvas->style->shading == SHADING_SMOOTH;
    canvas_fill(canvas, tone_white(smooth ? maths_lerp(0.5, 1, cube->cover) : 1));
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
}

static void draw_dry(const Canvas *canvas, const CubeShape *cube, double opacity) {
    const Color ice = {cube->color.r, cube->color.g, cube->color.b, 1};
    const Color soaked = soak_color(cube->liquid);
    const bool smooth = canvas->style->shading == SHADING_SMOOTH, afloat = cube->beyond.count > 0;
    // The blue of ice and a warm drink would mix to grey, so a bright drink lends it more.
    const Color plain =
        color_mix(tone_tint(soaked, 0.75), ice, 0.9 - 0.75 * color_luma(cube->liquid));
    const IceTones tones = {
        color_fade(afloat ? plain : ice, maths_min((afloat ? 1.4 : 1.2) * opacity, 1)),
        smooth ? soaked : tone_shade(ice, 0.6), tone_white(1), 1.6};
    const bool whole = cube->waterline.count == 0;
    use_ice(canvas, cube, tones, canvas->light_ground ? color_rgb(0xb4d8ee) : tone_white(1));
    cairo_save(canvas->cairo);
    if (!whole) {
        canvas_path(canvas, cube->dry, true);
        cairo_clip(canvas->cairo);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    cairo_paint(canvas->cairo);
    cairo_restore(canvas->cairo);
}

// It runs counter-clockwise, so its near half runs from its left end to its right one.
static void near_half_path(const Canvas *canvas, Outline line) {
    size_t left = 0, right = 0;
    for (size_t i = 0; i < line.count; i++) {
        left = line.points[i].x < line.points[left].x ? i : left;
        right = line.points[i].x > line.points[right].x ? i : right;
    }
    SCOPED Points half = {0};
    for (size_t i = 0; i < line.count && i <= (right + line.count - left) % line.count; i++) {
        ARRAY_PUSH(&half, line.points[(left + i) % line.count]);
    }
    canvas_path(canvas, outline_of(&half), false);
}

// The drink climbs it a little, and catches the light. The far half of that is behind the dry part.
static void draw_waterline(const Canvas *canvas, const CubeShape *cube) {
    enum { STEPS = 3 };
    const Style *style = canvas->style;
    const Color own = {cube->surface.r, cube->surface.g, cube->surface.b, 1};
    const Color lit = tone_tint(soak_color(own), 0.6);
    const double width =
        style->pixelated ? canvas->pixel : maths_max(0.028 * cube->side, 1.3 * canvas->line);
    for (int32_t i = 1; i <= STEPS && style->shading == SHADING_SMOOTH; i++) {
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
        near_half_path(canvas, cube->waterline);
        canvas_stroke(canvas, color_fade(soak_color(cube->liquid), 0.21), 2.8 * i * width);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
        canvas_path(canvas, cube->waterline, true);
        canvas_stroke(canvas, color_fade(lit, 0.18 / i), 2 * i * width);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    near_half_path(canvas, cube->waterline);
    canvas_stroke(canvas, style->shading == SHADING_SMOOTH ? lit : tone_tint(soak_color(own), 0.1),
                  style->shading == SHADING_CEL && !style->pixelated ? 1.8 * width : width);
}

void paint_cube(const Canvas *canvas, const void *shape) {
    const CubeShape *cube = shape;
    const double opacity = canvas->style->shading == SHADING_SMOOTH
                               ? cube->color.a
                               : maths_min(1.6 * cube->color.a, 1);
    if (cube->waterline.count > 0 || cube->dry.count == 0) {
        draw_wet(canvas, cube, opacity);
    }
    if (cube->dry.count > 0) {
        draw_dry(canvas, cube, opacity);
    }
    draw_waterline(canvas, cube);
}
