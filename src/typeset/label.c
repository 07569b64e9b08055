#include "typeset/label.h"

#include <stddef.h>

#include "asset/font.h"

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

Glyphs label_set(ShortText text) {
    const Shaped shaped = shape(text.utf8, text.bold);
    uint32_t count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaped.buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaped.buffer, NULL);
    Vec2 pen = vec2(-text.anchor.x * shaped.width,
                    (text.anchor.y - 1) * LETTERING_CAPITAL_HEIGHT * shaped.em);
    Glyphs glyphs = {0};
    for (uint32_t i = 0; i < count && text.size > 0; i++) {
        const Vec2 place = vec2(pen.x + positions[i].x_offset, pen.y + positions[i].y_offset);
        ARRAY_PUSH(&glyphs, (Glyph){.font = shaped.font,
                                    .id = infos[i].codepoint,
                                    .at = vec2_along(text.at, place, text.size / shaped.em),
                                    .size = {text.size, text.size}});
        pen.x += positions[i].x_advance;
    }
    hb_buffer_destroy(shaped.buffer);
    return glyphs;
}

double label_width(const char *utf8, double size) {
    const Shaped shaped = shape(utf8, false);
    hb_buffer_destroy(shaped.buffer);
    return shaped.width / shaped.em * size;
}
