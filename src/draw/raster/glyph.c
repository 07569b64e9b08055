#include "draw/raster/glyph.h"

#include "draw/raster/path.h"

#include <pthread.h>

#define UNUSED __attribute__((unused))

static hb_draw_funcs_t *pen;

static void move_to(UNUSED hb_draw_funcs_t *functions, void *cairo, UNUSED hb_draw_state_t *state,
                    float x, float y, UNUSED void *data) {
    path_move(cairo, vec2(x, y));
}

static void line_to(UNUSED hb_draw_funcs_t *functions, void *cairo, hb_draw_state_t *state, float x,
                    float y, UNUSED void *data) {
    path_line(cairo, vec2(state->current_x, state->current_y), vec2(x, y));
}

static void curve_to(UNUSED hb_draw_funcs_t *functions, void *cairo, hb_draw_state_t *state,
                     float x1, float y1, float x2, float y2, float x, float y, UNUSED void *data) {
    path_curve(cairo,
               (const Vec2[]){{state->current_x, state->current_y}, {x1, y1}, {x2, y2}, {x, y}});
}

static void close_path(UNUSED hb_draw_funcs_t *functions, void *cairo,
                       UNUSED hb_draw_state_t *state, UNUSED void *data) {
    cairo_close_path(cairo);
}

static void make_pen(void) {
    pen = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(pen, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(pen, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(pen, curve_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(pen, close_path, NULL, NULL);
    hb_draw_funcs_make_immutable(pen);
}

static void add_glyph(cairo_t *cairo, const Glyph *glyph) {
    const Vec2 unit =
        vec2_scale(glyph->size, 1.0 / hb_face_get_upem(hb_font_get_face(glyph->font)));
    cairo_save(cairo);
    cairo_transform(cairo, &(cairo_matrix_t){unit.x, 0, glyph->slant ? LETTERING_SLANT * unit.y : 0,
                                             unit.y, glyph->at.x, glyph->at.y});
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(glyph->font, glyph->id, pen, cairo);
#else
    hb_font_get_glyph_shape(glyph->font, glyph->id, pen, cairo);
#endif
    cairo_restore(cairo);
}

void glyph_path(cairo_t *cairo, const Glyph *glyphs, size_t count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_pen);
    for (size_t i = 0; i < count; i++) {
        const Glyph *glyph = &glyphs[i];
        const Vec2 low = glyph->at, high = vec2_add(low, glyph->size);
        if (glyph->font) {
            add_glyph(cairo, glyph);
        } else {
            path_outline(cairo,
                         (Outline){(const Vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4},
                         true);
        }
    }
}

void glyph_label_path(cairo_t *cairo, ShortText text) {
    Glyphs glyphs = label_set(text);
    glyph_path(cairo, glyphs.items, glyphs.count);
    ARRAY_FREE(&glyphs);
}
