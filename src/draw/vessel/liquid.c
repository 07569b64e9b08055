#include "draw/vessel/liquid.h"

#include "base/hash.h"
#include "draw/label.h"
#include "draw/memo.h"
#include "draw/palette.h"
#include "draw/path.h"
#include "draw/vessel/bubbles.h"
#include "draw/vessel/glass.h"

enum { MEMO_BODY, MEMO_SEAL, MEMOS }; // slots for each vessel

// Paints over the layers, in the level frame and with the ATOP operator.
typedef void Shading(const Canvas *canvas, const Bath *bath);
typedef Color Tone(Color color, double amount);

static Color color_of(const Bath *bath, uint32_t layer) {
    return subject_layer_color(&bath->subject.layers[layer]);
}

static Color opaque(Color color) {
    color.a = 1;
    return color;
}

static uint32_t top_layer(const Bath *bath) {
    return bath->subject.layer_count - 1;
}

static void use_depth(const Canvas *canvas, const Bath *bath, uint32_t layer) {
    const Color color = color_of(bath, layer);
    const Vec2 range = bath_range(bath, layer);
    // A layer under others keeps close to its own colour, so that a stack is easy to read.
    // That sets in gradually, or the shading would jump at a new layer's first drop.
    const double own = volume_ml(bath->subject.layers[layer].volume) /
                       volume_ml(canvas->frame->vessels.items[bath->subject.index].volume);
    const double alone = 0.5 + 0.5 * maths_smoothstep(0.85, 1, own);
    const double deep =
        alone * maths_min((range.x - range.y) / (0.45 * bath->subject.look->size), 1);
    const FrameLayer *state = &bath->subject.layers[layer];
    const double glow = canvas->scene->liquids.items[state->liquid].glow * (1 - state->hidden);
    const GradientStop stops[] = {{0, palette_heat(palette_tint(color, 0.2 * deep), 0.9 * glow)},
                                  {0.4, palette_heat(color, 0.4 * glow)},
                                  {1, palette_shade(color, 0.22 * deep)}};
    canvas_linear(canvas, vec2(0, range.x), vec2(0, range.y), stops, COUNT_OF(stops));
}

// Each layer replaces the one above it from its top down: edge to edge, they would leave a seam.
static void fill_layers(const Canvas *canvas, const Bath *bath, Tone *tone, double amount) {
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
    for (uint32_t layer = bath->subject.layer_count; layer-- > 0;) {
        if (tone) {
            canvas_color(canvas, opaque(tone(color_of(bath, layer), amount)));
        } else if (canvas->style == STYLE_GLASS) {
            use_depth(canvas, bath, layer);
        } else {
            canvas_color(canvas, color_of(bath, layer));
        }
        bath_path(canvas, bath, layer, HUGE_VAL);
        cairo_fill(canvas->cairo);
    }
    cairo_restore(canvas->cairo);
}

// Makes the source every layer in a tone of its own colour.
static void use_tones(const Canvas *canvas, const Bath *bath, Tone *tone, double amount) {
    if (bath->subject.layer_count == 1) {
        canvas_color(canvas, opaque(tone(color_of(bath, 0), amount)));
        return;
    }
    cairo_push_group(canvas->cairo);
    fill_layers(canvas, bath, tone, amount);
    cairo_pop_group_to_source(canvas->cairo);
}

static void mask_own(const Canvas *canvas, const Bath *bath, cairo_pattern_t *mask) {
    canvas_enter(canvas, bath->pose);
    cairo_mask(canvas->cairo, mask);
    cairo_restore(canvas->cairo);
}

// It takes each layer's colour, so it does not jump when a new layer starts.
static void fill_band(const Canvas *canvas, const Bath *bath, double depth, double tint) {
    const double deep = bath_range(bath, top_layer(bath)).x - bath->box.low.y;
    use_tones(canvas, bath, palette_tint, tint);
    bath_path(canvas, bath, top_layer(bath),
              maths_min(depth, maths_max(0.3 * deep, canvas->pixel)));
    cairo_fill(canvas->cairo);
}

static void stroke_tops(const Canvas *canvas, const Bath *bath, Color color, double width,
                        double between) {
    for (uint32_t layer = 0; layer < bath->subject.layer_count; layer++) {
        canvas_path(canvas, outline_of(&bath->tops[layer]), false);
        canvas_stroke(canvas, color, layer == top_layer(bath) ? width : between);
    }
}

// The inside, less a copy of itself moved towards the light.
static void fill_crescent(const Canvas *canvas, const Bath *bath, Vec2 shift) {
    use_tones(canvas, bath, palette_shade, 0.32);
    canvas_enter(canvas, bath->pose);
    const Box box = box_grow(bath->subject.shape->bounds, bath->subject.look->size);
    path_box(canvas->cairo, box);
    cairo_translate(canvas->cairo, shift.x, shift.y);
    canvas_path(canvas, outline_of(&bath->subject.look->open), true);
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(canvas->cairo);
    cairo_restore(canvas->cairo);
}

static double band_depth(const Bath *bath) {
    return 0.1 * sqrt(bath->subject.look->size);
}

static void shade_glass(const Canvas *canvas, const Bath *bath) {
    const Relief *relief = &bath->subject.look->relief;
    use_tones(canvas, bath, palette_tint, 0.3);
    mask_own(canvas, bath, relief->light);
    use_tones(canvas, bath, palette_shade, 0.55);
    mask_own(canvas, bath, relief->shade);
    fill_band(canvas, bath, band_depth(bath), 0.42);
    stroke_tops(canvas, bath, palette_white(0.55), 0.6 * band_depth(bath), 0);
}

static void shade_toon(const Canvas *canvas, const Bath *bath) {
    const double size = bath->subject.look->size;
    fill_crescent(canvas, bath, vec2(-0.15 * size, 0.07 * size));
    fill_band(canvas, bath, 1.7 * band_depth(bath), 0.45);
    stroke_tops(canvas, bath, palette_ink(), maths_min(4.4 * canvas->line, 0.06 * size), 0);
}

static void shade_pixel(const Canvas *canvas, const Bath *bath) {
    const double size = bath->subject.look->size, pixel = canvas->pixel;
    fill_crescent(canvas, bath, vec2(-pixel * ceil(0.12 * size / pixel), pixel));
    fill_band(canvas, bath, pixel, 0.55);
}

static void shade_diagram(const Canvas *canvas, const Bath *bath) {
    canvas_color(canvas, palette_white(0.3));
    cairo_paint(canvas->cairo);
    stroke_tops(canvas, bath, palette_ink(), 2.4 * canvas->line, 0.7 * canvas->line);
}

static void shade_debug(const Canvas *canvas, const Bath *bath) {
    canvas_color(canvas, (Color){.a = 0.45});
    cairo_paint(canvas->cairo);
    stroke_tops(canvas, bath, palette_white(1), 2 * canvas->line, canvas->line);
}

static Shading *const SHADINGS[] = {
    [STYLE_GLASS] = shade_glass,     [STYLE_FLAT] = NULL,
    [STYLE_TOON] = shade_toon,       [STYLE_PIXEL] = shade_pixel,
    [STYLE_DIAGRAM] = shade_diagram, [STYLE_DEBUG] = shade_debug,
};

static void pixel_question_path(const Canvas *canvas, Vec2 middle) {
    static const Vec2 DOTS[] = {{-1, 2}, {0, 2}, {1, 2}, {1, 1}, {0, 0}, {0, -2}};
    const double side = canvas->pixel;
    for (size_t i = 0; i < COUNT_OF(DOTS); i++) {
        const Vec2 dot = vec2_along(middle, DOTS[i], side);
        cairo_rectangle(canvas->cairo, dot.x - side / 2, dot.y - side / 2, side, side);
    }
}

static void mark_hidden(const Canvas *canvas, const Bath *bath, uint32_t layer) {
    const double hidden = bath->subject.layers[layer].hidden;
    const bool blocky = canvas->style == STYLE_PIXEL;
    const Color color = palette_white(blocky ? round(hidden) : 0.85 * hidden);
    const Vec2 range = bath_range(bath, layer);
    const double y = (range.x + range.y) / 2;
    const Vec2 chord = bath_chord(bath, y);
    const double size = maths_min(0.85 * (range.x - range.y), 0.55 * (chord.y - chord.x));
    const Vec2 middle = vec2((chord.x + chord.y) / 2, y);
    if (!blocky) {
        label_path(canvas->cairo, "?", middle, vec2(0.5, 0.5), size, true);
    } else if (range.x - range.y > 5 * canvas->pixel) {
        pixel_question_path(canvas, middle);
    }
    canvas_fill(canvas, color);
    if (layer < top_layer(bath)) {
        canvas_path(canvas, outline_of(&bath->tops[layer]), false);
        canvas_stroke(canvas, color_fade(color_rgb(0x343950), color.a), canvas->line);
    }
}

static void draw_body(const Canvas *canvas, const Bath *bath) {
    fill_layers(canvas, bath, NULL, 0);
    cairo_save(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    if (SHADINGS[canvas->style]) {
        SHADINGS[canvas->style](canvas, bath);
    }
    for (uint32_t layer = 0; layer < bath->subject.layer_count; layer++) {
        if (bath->subject.layers[layer].hidden > 0) {
            mark_hidden(canvas, bath, layer);
        }
    }
    cairo_restore(canvas->cairo);
}

// All that draw_body() reads from the frame.
static uint64_t body_state(const Bath *bath) {
    uint64_t hash = hash_bytes(0, &bath->pose, sizeof bath->pose);
    for (uint32_t i = 0; i < bath->subject.layer_count; i++) {
        const FrameLayer *layer = &bath->subject.layers[i];
        const double values[] = {layer->color.r,          layer->color.g, layer->color.b,
                                 layer->color.a,          layer->hidden,  layer->liquid,
                                 volume_ml(layer->volume)};
        hash = hash_bytes(hash, values, sizeof values);
        hash = hash_bytes(hash, bath->tops[i].items, bath->tops[i].count * sizeof(Vec2));
    }
    return hash;
}

void liquid_draw(const Canvas *canvas, uint32_t vessel) {
    Bath bath = bath_make(canvas, vessel, true);
    subject_snap(canvas, &bath.subject);
    canvas_enter(canvas, bath.level);
    const uint64_t state = body_state(&bath);
    if (!memo_recall(canvas, MEMOS * vessel + MEMO_BODY, state)) {
        draw_body(canvas, &bath);
        memo_keep(canvas, MEMOS * vessel + MEMO_BODY, state);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_ATOP);
    const bool decorated = bath_is_decorated(canvas, &bath.subject);
    if (decorated) {
        bubbles_draw(canvas, &bath);
    }
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_OVER);
    if (decorated) {
        bubbles_draw_spray(canvas, &bath);
    }
    canvas_enter(canvas, bath.pose);
    canvas_path(canvas, bath.subject.shape->cavity.inside, true);
    canvas_keep(canvas);
    cairo_restore(canvas->cairo);
    cairo_restore(canvas->cairo);
    bath_free(&bath);
}

void liquid_draw_seal(const Canvas *canvas, uint32_t vessel) {
    Bath bath = bath_make(canvas, vessel, false);
    const Shape *shape = bath.subject.shape;
    const Color color = glass_flat_color(canvas, &bath.subject);
    canvas_enter(canvas, bath.level);
    canvas_enter(canvas, bath.pose);
    const uint64_t state = hash_bytes(0, &color, sizeof color);
    if (!memo_recall(canvas, MEMOS * vessel + MEMO_SEAL, state)) {
        canvas_path(canvas, shape->cavity.inside, shape->closed);
        cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_BUTT);
        canvas_stroke(canvas, color_fade(color, color.a < 1 ? 0 : 1),
                      2 * maths_min(1.5 * canvas->pixel, shape->thickness));
        memo_keep(canvas, MEMOS * vessel + MEMO_SEAL, state);
    }
    cairo_restore(canvas->cairo);
    cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_DEST_IN);
    bath_path(canvas, &bath, top_layer(&bath), HUGE_VAL);
    canvas_fill(canvas, (Color){.a = 1});
    cairo_restore(canvas->cairo);
    bath_free(&bath);
}

void liquid_draw_refraction(const Canvas *canvas, uint32_t vessel) {
    Bath bath = bath_make(canvas, vessel, false);
    const Shape *shape = bath.subject.shape;
    bath.box = outline_bounds_posed(shape->outside, bath.pose);
    canvas_enter(canvas, bath.level);
    cairo_push_group(canvas->cairo);
    fill_layers(canvas, &bath, palette_shade, 0.2);
    cairo_pop_group_to_source(canvas->cairo);
    cairo_paint_with_alpha(canvas->cairo, 0.3);
    canvas_enter(canvas, bath.pose);
    canvas_path(canvas, shape->outside, true);
    canvas_path(canvas, shape->cavity.inside, true);
    canvas_keep(canvas);
    cairo_restore(canvas->cairo);
    cairo_restore(canvas->cairo);
    bath_free(&bath);
}
