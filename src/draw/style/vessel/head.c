// A head of foam.
#include "draw/shape/vessel/head.h"

#include "draw/raster/disc.h"
#include "draw/raster/path.h"
#include "draw/style/vessel/plume.h"

enum { WET_STEPS = 9, EDGE_STEPS = 5 };

// Light scatters through foam, so its shadows take the colour of the drink.
static Color shaded(const Canvas *canvas, const HeadShape *head, double amount) {
    Color deep = color_mix(tone_shade(head->color, 0.5), head->liquid, 0.3);
    deep.a = 1;
    return color_mix(head->color, deep, amount * canvas->style->contrast);
}

static void fill_grown(const Canvas *canvas, Area area, Color color, double margin) {
    canvas_area(canvas, area, true);
    canvas_fill(canvas, color);
    if (margin > 0) {
        canvas_area(canvas, area, true);
        canvas_stroke(canvas, color, 2 * margin);
    }
}

// All of it, `margin` larger.
static void fill_whole(const Canvas *canvas, const HeadShape *head, Color color, double margin) {
    fill_grown(canvas, head->body, color, margin);
    fill_grown(canvas, head->runs, color, margin);
    for (size_t i = 0; i < head->puffs.count; i++) {
        canvas_disc(canvas, head->puffs.items[i].at, head->puffs.items[i].radius + margin);
    }
    canvas_fill(canvas, color);
}

// A dome and its runs are one mass, which is dark along the edge that faces away from the light.
static void shade_edge(const Canvas *canvas, const HeadShape *head, int32_t steps, double amount) {
    const double reach = maths_max(0.03 * box_size(head->box).x, canvas->pixel);
    canvas_color(canvas, shaded(canvas, head, amount));
    blend_paint(canvas->cairo);
    for (int32_t step = 1; step <= steps; step++) {
        const Vec2 shift = vec2_scale(canvas->style->light, reach * step / steps);
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, shift.x, 1.5 * shift.y);
        fill_whole(canvas, head, shaded(canvas, head, amount * (steps - step) / steps), 0);
        cairo_restore(canvas->cairo);
    }
}

static void fill_oval(const Canvas *canvas, Vec2 center, Vec2 radii, Color color) {
    if (radii.x > 0 && radii.y > 0) {
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, center.x, center.y);
        cairo_scale(canvas->cairo, 1, radii.y / radii.x);
        canvas_disc(canvas, vec2(0, 0), radii.x);
        canvas_fill(canvas, color);
        cairo_restore(canvas->cairo);
    }
}

// A hollow that is stained by the stream, within a swell of fresh foam. Beads hide its edge.
static void draw_dent(const Canvas *canvas, const HeadShape *head, Dent dent) {
    const double squash = maths_max(1.15 * head->squash, 0.3);
    const Vec2 radii = vec2_scale(vec2(dent.radius, squash * dent.radius), dent.strength);
    const Vec2 below = vec2(dent.at.x, dent.at.y - 0.5 * radii.y);
    const Color lit = tone_tint(head->color, 0.7), deep = shaded(canvas, head, 1);
    Color stain = color_mix(head->color, dent.color, 0.75);
    stain.a = 1;
    if (canvas->style->shading != SHADING_SMOOTH) {
        fill_oval(canvas, dent.at, vec2_scale(radii, 0.85), shaded(canvas, head, 0.55));
    } else if (dent.strength > 0) {
        gradient_glow(canvas, vec2(below.x, below.y - 0.7 * radii.y), vec2_scale(radii, 2),
                      color_fade(deep, 0.35 * dent.strength));
        gradient_glow(canvas, below, vec2_scale(radii, 2), color_fade(lit, 0.8));
        gradient_glow(canvas, vec2(dent.at.x, dent.at.y + 0.15 * radii.y), vec2_scale(radii, 1.7),
                      color_fade(deep, 0.6 * dent.strength));
        gradient_glow(canvas, dent.at, vec2_scale(radii, 1.9), color_fade(stain, dent.strength));
    }
}

// Over a drink that shows, a bubble is a film with a glint. On foam it is a pale ball.
static void draw_bead(const Canvas *canvas, const HeadShape *head, Speck bead) {
    const Vec2 light = canvas->style->light;
    const double radius = bead.radius, solid = head->cover;
    const Color own = {bead.color.r, bead.color.g, bead.color.b, 1};
    const Color dark = color_mix(color_mix(head->liquid, own, 0.3), shaded(canvas, head, 1), solid);
    disc_fill(canvas, vec2_along(bead.at, light, -0.25 * radius), 0, 1.05 * radius,
              color_fade(dark, maths_lerp(0.6, 0.38, solid)));
    disc_fill(canvas, bead.at, maths_lerp(0.68, 0, solid) * radius, radius,
              color_fade(tone_tint(own, 0.2), 0.88));
    disc_fill(canvas, vec2_along(bead.at, light, 0.38 * radius), 0, 0.36 * radius, tone_white(0.8));
}

static void draw_beads(const Canvas *canvas, const HeadShape *head) {
    const Style *style = canvas->style;
    for (size_t i = 0; i < head->beads.count; i++) {
        const Speck bead = head->beads.items[i];
        if (style->shading == SHADING_SMOOTH) {
            draw_bead(canvas, head, bead);
        } else if (bead.radius > 0.011 * box_size(head->box).x) {
            const double radius = 1.15 * bead.radius;
            disc_fill(canvas, vec2_along(bead.at, style->light, -0.3 * radius), 0, radius,
                      shaded(canvas, head, 0.55));
            disc_fill(canvas, bead.at, 0, radius, tone_tint(head->color, 0.3));
        }
    }
}

// With smooth shading, what is left thins out towards the bare drink.
static void erase_bare(const Canvas *canvas, const HeadShape *head) {
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OUT);
    canvas_area(canvas, head->bare, true);
    canvas_fill(canvas, tone_white(canvas->style->shading == SHADING_SMOOTH
                                       ? maths_smoothstep(1, 0.6, head->cover)
                                       : 1));
    if (canvas->style->shading == SHADING_SMOOTH) {
        const double thin = 1 - head->cover;
        canvas_color(canvas, tone_white(0.25 * thin));
        blend_paint(canvas->cairo);
        canvas_area(canvas, head->face, true);
        cairo_clip(canvas->cairo);
        for (int32_t step = 1; step <= EDGE_STEPS; step++) {
            canvas_area(canvas, head->bare, true);
            canvas_stroke(canvas, tone_white(0.3 * sqrt(thin) / step),
                          0.012 * step * box_size(head->box).x);
        }
    }
    cairo_restore(canvas->cairo);
}

// A surface is drawn paler than its liquid, which between bubbles would pass for more foam.
static void darken_bare(const Canvas *canvas, const HeadShape *head) {
    const Box box = area_bounds(head->face);
    const GradientStop stops[] = {{0, color_fade(head->liquid, 0.85)},
                                  {1, color_fade(tone_heat(head->liquid, 0.35), 0.8)}};
    if (canvas->style->shading == SHADING_SMOOTH) {
        gradient_linear(canvas, box.low, vec2(box.low.x, box.high.y), stops, COUNT_OF(stops));
    } else {
        canvas_color(canvas, color_mix(head->liquid, tone_white(head->liquid.a),
                                       canvas->style->pale.layers));
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_OVER);
    canvas_area(canvas, head->face, true);
    cairo_fill(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
}

static void swirl_face(const Canvas *canvas, const HeadShape *head, Color color) {
    if (head->plume && head->plume->top.samples) {
        canvas_area(canvas, head->face, true);
        plume_paint_on_foam(canvas, head->layers, head->plume, head->height, color);
    }
}

static void shade_smoothly(const Canvas *canvas, const HeadShape *head) {
    const Style *style = canvas->style;
    const bool dome = head->puffs.count > 0;
    const Color lit = tone_tint(head->color, 0.6 * style->contrast), deep = shaded(canvas, head, 1);
    if (dome) {
        shade_edge(canvas, head, EDGE_STEPS, 0.6);
    }
    const double side = dome ? 0.55 : 1;
    const GradientStop stops[] = {{0, color_fade(deep, 0.45 * side * side)},
                                  {0.2, lit},
                                  {0.5, color_fade(head->color, 0)},
                                  {0.86, color_fade(deep, 0.62 * side)},
                                  {1, color_fade(deep, 0.45 * side)}};
    const Vec2 left = head->box.low, right = vec2(head->box.high.x, left.y);
    const bool mirrored = style_hand(style) < 0;
    gradient_linear(canvas, mirrored ? right : left, mirrored ? left : right, stops,
                    COUNT_OF(stops));
    blend_paint_with_alpha(canvas->cairo, dome ? 0.7 : 1);
    for (int32_t step = 1; step <= WET_STEPS; step++) {
        const double reach = (double)step / WET_STEPS;
        canvas_area(canvas, head->wet, false);
        canvas_stroke(canvas, color_fade(head->liquid, 0.055), 2 * reach * reach * head->wet_width);
    }
    cairo_save(canvas->cairo);
    if (!dome) {
        canvas_area(canvas, head->face, true);
        cairo_clip(canvas->cairo);
        canvas_color(canvas, head->color);
        blend_paint(canvas->cairo);
        canvas_area(canvas, head->face, true);
        canvas_stroke(canvas, color_fade(deep, 0.16), 0.04 * box_size(head->box).x);
    }
    // A thin head lies smooth.
    const double lumpy = head->wet.count > 0
                             ? maths_smoothstep(0.05, 0.09, head->wet_width / box_size(head->box).x)
                             : 1;
    for (size_t i = 0; i < head->billows.count && lumpy > 0; i++) {
        const Speck billow = head->billows.items[i];
        const Vec2 radii = vec2(billow.radius, billow.radius * (0.25 + head->squash + 0.15 * dome));
        const Vec2 shift = vec2(style->light.x * radii.x, style->light.y * radii.y);
        gradient_glow(canvas, vec2_along(billow.at, shift, -0.6), vec2_scale(radii, 1.15),
                      color_fade(deep, 0.26 * lumpy));
        gradient_glow(canvas, vec2_along(billow.at, shift, 0.2), vec2_scale(radii, 1.3),
                      color_fade(lit, 0.85 * lumpy));
    }
    cairo_restore(canvas->cairo);
    swirl_face(canvas, head, tone_tint(head->color, 0.2 * style->contrast));
    for (size_t i = 0; i < head->pores.count; i++) {
        const Speck pore = head->pores.items[i];
        disc_fill(canvas, pore.at, 0, pore.radius, color_fade(pore.color, 0.5));
        disc_fill(canvas, vec2_along(pore.at, style->light, 0.2 * pore.radius), 0,
                  0.6 * pore.radius, color_fade(lit, 0.85));
    }
}

static void shade_in_tones(const Canvas *canvas, const HeadShape *head) {
    if (canvas->style->shading == SHADING_CEL) {
        canvas_area(canvas, head->wet, false);
        canvas_stroke(canvas, shaded(canvas, head, 0.55), head->wet_width);
        if (head->puffs.count > 0) {
            shade_edge(canvas, head, 1, 0.55);
        }
    }
    canvas_area(canvas, head->face, true);
    canvas_fill(canvas, tone_tint(head->color, 0.3));
    swirl_face(canvas, head, tone_tint(head->color, 0.3));
    for (size_t i = 0; i < head->pores.count; i += 6) {
        canvas_disc(canvas, head->pores.items[i].at, 1.3 * head->pores.items[i].radius);
        canvas_fill(canvas, head->pores.items[i].color);
    }
}

// Each ends in the round foot of its dent.
static void erase_streams(const Canvas *canvas, const HeadShape *head, double ink) {
    const Box all = area_bounds(head->streams);
    double low = head->dent_count > 0 ? HUGE_VAL : head->landing;
    for (size_t i = 0; i < head->dent_count; i++) {
        const Dent dent = head->dents[i];
        low = maths_min(low, dent.at.y);
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, dent.at.x, dent.at.y);
        cairo_scale(canvas->cairo, 1, maths_max(1.15 * head->squash, 0.01));
        canvas_disc(canvas, vec2(0, 0), 0.55 * dent.width);
        cairo_restore(canvas->cairo);
    }
    path_box(canvas->cairo, (Box){{all.low.x, low}, all.high});
    cairo_clip(canvas->cairo);
    if (ink > 0) {
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
        canvas_area(canvas, head->streams, true);
        canvas_stroke(canvas, canvas->style->ink, ink);
        cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    }
    canvas_area(canvas, head->streams, true);
    canvas_erase(canvas);
    cairo_reset_clip(canvas->cairo);
}

void paint_head(const Canvas *canvas, const void *shape) {
    const HeadShape *head = shape;
    const Style *style = canvas->style;
    const bool dome = head->puffs.count > 0;
    const double ink = outline_width(canvas, style->outline.surface, 0.04 * box_size(head->box).x);
    if (dome && ink > 0) {
        fill_whole(canvas, head, style->ink, ink);
    }
    // Tones go on a group of their own, which leaves the ink alone.
    const bool grouped = style->shading != SHADING_SMOOTH || ink > 0;
    if (grouped) {
        cairo_push_group(canvas->cairo);
    }
    fill_whole(canvas, head, head->color, 0);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    (style->shading == SHADING_SMOOTH ? shade_smoothly : shade_in_tones)(canvas, head);
    for (size_t i = 0; i < head->dent_count; i++) {
        draw_dent(canvas, head, head->dents[i]);
    }
    if (grouped) {
        blend_pop_group_to_source(canvas->cairo);
        blend_paint(canvas->cairo);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    if (head->bare.count > 0) {
        erase_bare(canvas, head);
        darken_bare(canvas, head);
    }
    draw_beads(canvas, head);
    if (dome && style->pixelated && style->outline.glass > 0) {
        canvas_outline_pixels(canvas, style->ink);
    } else if (!dome && ink > 0) {
        canvas_area(canvas, head->face, true);
        canvas_stroke(canvas, style->ink, ink / 2);
    }
    if (head->streams.count > 0) {
        erase_streams(canvas, head, ink);
    }
}
