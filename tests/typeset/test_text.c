// Marks, shaping, direction, wrapping and fonts.
#include <string.h>

#include "asset/font.h"
#include "support/cli.h"
#include "typeset/paragraph.h"

static Arena arena;
static Typeface typeface;
static FontShelf *shelf;

static bool number_value(void *context, const char *source, uint32_t *value, Error *error) {
    *value = 0;
    return true;
}

static void cover(void *context, FontStyle style, Letter letter) {
    typeface_cover(shelf, &typeface, style, letter);
}

static Markup parse(const char *source) {
    Error error = {0};
    Markup markup;
    if (!markup_parse(&(TextReader){&arena, &error, number_value, NULL}, source, (FontStyle){0},
                      &markup)) {
        fail_msg("%s", error.message);
    }
    return markup;
}

// Its marks last until the end of the tests.
static Lettering set(const char *source, double width, Align align, const char *value) {
    const Markup markup = parse(source);
    markup_characters(markup, cover, NULL);
    Lettering lettering = paragraph_set(markup, &(Setting){&typeface, &value, width, 1.5, align});
    Mark *kept = arena_copy(&arena, lettering.marks.items, lettering.marks.count, sizeof(Mark));
    mem_free(lettering.marks.items);
    lettering.marks.items = kept;
    return lettering;
}

static const char *describe(const char *source) {
    const Markup markup = parse(source);
    const char *text = "";
    for (size_t i = 0; i < markup.count; i++) {
        const Piece *piece = &markup.pieces[i];
        text = arena_format(&arena, "%s<%s%s%s%s:%s>", text, piece->style.bold ? "b" : "",
                            piece->style.italic ? "i" : "",
                            piece->rise > 0   ? "^"
                            : piece->rise < 0 ? "_"
                                              : "",
                            piece->ink.given ? "c" : "",
                            piece->kind == PIECE_WORDS   ? piece->text
                            : piece->kind == PIECE_VALUE ? "VALUE"
                                                         : "TEX");
    }
    return text;
}

static void marks_are_read(void **state) {
    const char *cases[][2] = {
        {"a **b** *c* ***d***", "<:a ><b:b><: ><i:c><: ><bi:d>"},
        {"**a *b***", "<b:a ><bi:b>"},
        {"H_{2}O x^{*n*}", "<:H><_:2><:O x><i^:n>"},
        {"[a **{v}**](rgb(1 2 3))!", "<c:a ><bc:VALUE><:!>"},
        {"*{a * b}* $x*y$ *z*", "<i:VALUE><: ><:TEX><: ><i:z>"},
        {"one\ntwo\n", "<:one\ntwo>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(describe(cases[i][0]), cases[i][1]);
    }
}

static void ordinary_text_stays_as_it_is(void **state) {
    const char *texts[] = {"2 * 3 * 4",    "$5 and $6", "a_b^c",     "[1](see)", "C:\\dir",
                           "a lone *star", "<b>&amp;",  "100% } ok", "5$ or 6$"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(describe(texts[i]), arena_format(&arena, "<:%s>", texts[i]));
    }
    assert_string_equal(describe("{{x}} \\*a\\* \\$b\\$"), "<:{x} *a* $b$>");
}

static void styles_pick_their_fonts_and_places(void **state) {
    const Mark *marks = set("a**b***c*^{d}_{e}", 0, ALIGN_LEFT, NULL).marks.items;
    assert_ptr_equal(marks[0].font, font_built_in(false, false));
    assert_true(marks[3].at.y > 0.3 && marks[3].size.y < 0.8);
    assert_true(marks[4].at.y < -0.1 && marks[4].size.y < 0.8);
    marks = set("**b** *c*", 0, ALIGN_LEFT, NULL).marks.items;
    assert_ptr_equal(marks[0].font, font_built_in(true, false));
    assert_ptr_equal(marks[2].font, font_built_in(false, true));
}

static void pairs_are_kerned_and_live_digits_are_not(void **state) {
    const double apart = set("A", 0, ALIGN_LEFT, NULL).width + set("V", 0, ALIGN_LEFT, NULL).width;
    assert_true(set("AV", 0, ALIGN_LEFT, NULL).width < apart - 0.03);
    const char *sources[] = {"{v}", "$x = {a.volume}$"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        assert_near(set(sources[i], 0, ALIGN_LEFT, "111.1").width,
                    set(sources[i], 0, ALIGN_LEFT, "740.8").width, 0.001); // the font's rounding
    }
}

static void wrapped_lines_fit_and_lose_no_letter(void **state) {
    uint64_t seed = 3;
    for (int round = 0; round < 100; round++) {
        const char *text = "";
        size_t letters = 0;
        for (int word = (int)random_between(&seed, 1, 30); word > 0; word--) {
            const int length = (int)random_between(&seed, 1, 8);
            text = arena_format(&arena, "%s%s%.*s", text, text[0] ? " " : "", length, "minuwoxa");
            letters += (size_t)length;
        }
        const double width = random_between(&seed, 5, 25);
        const Lettering lettering = set(text, width, (Align)(round % 3), NULL);
        assert_true(lettering.width <= width);
        for (size_t i = 0; i < lettering.marks.count; i++) {
            const Mark *mark = &lettering.marks.items[i];
            letters -= !box_is_empty(lettering_mark_bounds(mark));
            // Every word starts with m, and so must every line.
            if (i > 0 && mark->at.y != mark[-1].at.y) {
                assert_near(mark[-1].at.y - mark->at.y, 1.5, 1e-12);
                assert_int_equal(mark->glyph, lettering.marks.items[0].glyph);
            }
        }
        assert_int_equal(letters, 0);
    }
}

static void lines_are_aligned(void **state) {
    const double spare =
        set("mmm", 0, ALIGN_LEFT, NULL).width - set("m", 0, ALIGN_LEFT, NULL).width;
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        assert_near(set("m\nmmm", 0, align, NULL).marks.items[0].at.x, spare * (int)align / 2,
                    1e-9);
    }
}

static void chinese_wraps_without_spaces_but_not_before_a_stop(void **state) {
    const Lettering lettering = set("液体的体积。是一个", 0, ALIGN_LEFT, NULL);
    const double advance = lettering.width / 9;
    const Mark *marks = set("液体的体积。是一个", 5.5 * advance, ALIGN_LEFT, NULL).marks.items;
    assert_true(marks[8].at.y < 0);
    assert_true(marks[5].at.y == marks[4].at.y);
}

static uint32_t glyph_of(const Mark *mark, uint32_t code) {
    hb_codepoint_t glyph = 0;
    assert_true(hb_font_get_nominal_glyph(mark->font, code, &glyph));
    return glyph;
}

// These need a font with Hebrew and Arabic, such as DejaVu Sans.
static void right_to_left_text_is_reordered_and_joined(void **state) {
    const Mark *marks = set("אב 12 ג", 0, ALIGN_START, NULL).marks.items;
    const uint32_t seen[] = {0x5d2, ' ', '1', '2', ' ', 0x5d1, 0x5d0};
    for (size_t i = 0; i < COUNT_OF(seen); i++) {
        assert_int_equal(marks[i].glyph, glyph_of(&marks[i], seen[i]));
        assert_true(i == 0 || marks[i].at.x > marks[i - 1].at.x);
    }
    // Three behs take the final, the medial and the initial form, and none stands alone.
    marks = set("ببب", 0, ALIGN_START, NULL).marks.items;
    for (size_t i = 0; i < 3; i++) {
        assert_int_not_equal(marks[i].glyph, glyph_of(&marks[i], 0x628));
        assert_int_not_equal(marks[i].glyph, marks[(i + 1) % 3].glyph);
    }
    assert_true(set("א\nאאא", 0, ALIGN_START, NULL).marks.items[0].at.x > 0.5);
}

#define NO_FONTS "FONTCONFIG_FILE=$PWD/none.conf "

static void a_machine_with_no_fonts_draws_the_same_and_names_what_it_lacks(void **state) {
    sandbox_write("none.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>\n");
    sandbox_write("a.yaml",
                  "size: 320x90\nobjects:\n"
                  "  - {type: text, size: 20, text: '**é** *Ωж* $\\sqrt{\\pi}$ {time} ≈'}\n");
    assert_string_equal(
        sandbox_expect(0, NO_FONTS "pourtrait render a.yaml -o none.png --quiet").err, "");
    sandbox_expect(0, "pourtrait render a.yaml -o some.png --quiet");
    assert_same_file("none.png", "some.png");
    const Outcome lacking = sandbox_expect(
        0, NO_FONTS "pourtrait check a.yaml --set text1.text=a水 --set text1.font=Nope");
    assert_contains(lacking.err, "warning: no font here can draw '水' (U+6C34)");
    assert_contains(lacking.err, "warning: this machine has no font named 'Nope'");
}

static void a_font_file_is_used_and_a_bad_one_refused(void **state) {
    sandbox_expect(0, "cp " PROJECT_DIR "/src/asset/fonts/Inter-Bold.otf own.otf");
    sandbox_write("a.yaml", "size: 160x40\nobjects: [{type: text, size: 20, text: Water}]\n");
    sandbox_expect(0, "pourtrait render a.yaml --set text1.font=own.otf -o file.png");
    sandbox_expect(0, "pourtrait render a.yaml --set text1.bold=true -o bold.png");
    assert_same_file("file.png", "bold.png");
    sandbox_write("bad.ttf", "no font");
    assert_contains(sandbox_expect(2, "pourtrait check a.yaml --set text1.font=bad.ttf").err,
                    "is not a TrueType or OpenType font");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_are_read),
        cmocka_unit_test(ordinary_text_stays_as_it_is),
        cmocka_unit_test(styles_pick_their_fonts_and_places),
        cmocka_unit_test(pairs_are_kerned_and_live_digits_are_not),
        cmocka_unit_test(wrapped_lines_fit_and_lose_no_letter),
        cmocka_unit_test(lines_are_aligned),
        cmocka_unit_test(chinese_wraps_without_spaces_but_not_before_a_stop),
        cmocka_unit_test(right_to_left_text_is_reordered_and_joined),
        sandbox_test(a_machine_with_no_fonts_draws_the_same_and_names_what_it_lacks),
        sandbox_test(a_font_file_is_used_and_a_bad_one_refused),
    };
    shelf = font_shelf_create("en");
    typeface_built_in(&typeface);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    font_shelf_destroy(shelf);
    arena_free(&arena);
    return failed;
}
