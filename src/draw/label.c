#include "draw/label.h"

#include <stddef.h>

#include "asset/font.h"
#include "draw/glyph.h"

static const double CAPITAL_HEIGHT = 0.727; // in ems

typedef struct Shaped {
    hb_font_t *font;
    hb_buffer_t *buffer;
    double em, width; // in the font's units
} Shaped;

static Shaped shape(const char *utf8, bool bold) {
    // Digits of one width keep a changing number from jittering.
    const hb_feature_t tabular = {HB_TAG('t', 'n', 'u', 'm'), 1, 0, HB_FEATURE_GLOBAL_END};
    Shaped shaped = {.font = font_built_in(bold, false), .buffer = hb_buffer_create()};
    shaped.em = hb_face_get_upem(hb_font_get_face(shaped.font));
    hb_buffer_add_utf8(shaped.buffer, utf8, -1, 0, -1);
    hb_buffer_set_language(shaped.buffer, hb_language_from_string("en", -1));
    hb_buffer_guess_segment_properties(shaped.buffer);
    hb_shape(shaped.font, shaped.buffer, &tabular, 1);
    uint32_t count = 0;
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaped.buffer, &count);
    for (uint32_t i = 0; i < count; i++) {
        shaped.width += positions[i].x_advance;
    }
    return shaped;
}

void label_path(cairo_t *cairo, const char *utf8, Vec2 at, Vec2 anchor, double size, bool bold) {
    if (!(size > 0)) {
        return;
    }
    const Shaped shaped = shape(utf8, bold);
    uint32_t count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaped.buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaped.buffer, NULL);
    Vec2 pen = vec2(-anchor.x * shaped.width, (anchor.y - 1) * CAPITAL_HEIGHT * shaped.em);
    for (uint32_t i = 0; i < count; i++) {
        cairo_save(cairo);
        cairo_translate(cairo, at.x, at.y);
        cairo_scale(cairo, size / shaped.em, size / shaped.em);
        cairo_translate(cairo, pen.x + positions[i].x_offset, pen.y + positions[i].y_offset);
        glyph_path(cairo, shaped.font, glyphs[i].codepoint);
        cairo_restore(cairo);
        pen.x += positions[i].x_advance;
    }
    hb_buffer_destroy(shaped.buffer);
}

void label_draw(cairo_t *cairo, const char *utf8, Vec2 at, Vec2 anchor, double size, Color color) {
    cairo_save(cairo);
    cairo_set_matrix(cairo, &(cairo_matrix_t){1, 0, 0, -1, at.x, at.y});
    cairo_new_path(cairo);
    label_path(cairo, utf8, vec2(0, 0), anchor, size, false);
    cairo_set_source_rgba(cairo, color.r, color.g, color.b, color.a);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

double label_width(const char *utf8, double size) {
    const Shaped shaped = shape(utf8, false);
    hb_buffer_destroy(shaped.buffer);
    return shaped.width / shaped.em * size;
}
