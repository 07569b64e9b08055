// Formulas against TeX's rules and the font's own measures.
#include <hb-ot.h>
#include <string.h>

#include "asset/font.h"
#include "support/sandbox.h"
#include "typeset/formula.h"

static Arena arena;
static Error failure;

static const TexNode *parse(const char *source) {
    return tex_parse(&(TextReader){.arena = &arena, .error = &failure}, source);
}

typedef struct Set {
    double width, em;
    size_t count;
    Mark marks[32];
    Box boxes[32];
} Set;

static Set set(const char *source) {
    const Piece piece = {.kind = PIECE_FORMULA, .formula = parse(source)};
    if (!piece.formula) {
        fail_msg("%s: %s", source, failure.message);
    }
    Typeface typeface = {0};
    typeface_built_in(&typeface);
    Lettering lettering = formula_set(&piece, 1, &(Setting){.typeface = &typeface}, paragraph_set);
    Set made = {.width = lettering.width, .count = lettering.marks.count};
    assert_true(made.count <= COUNT_OF(made.marks));
    for (size_t i = 0; i < made.count; i++) {
        made.marks[i] = lettering.marks.items[i];
        made.boxes[i] = lettering_mark_bounds(&made.marks[i]);
        made.em = maths_max(made.em, made.marks[i].font ? made.marks[i].size.x : 0);
    }
    lettering_free(&lettering);
    return made;
}

static void a_fraction_is_centred_on_the_axis(void **state) {
    const Set half = set("\\frac{1}{200}");
    const Box bar = half.boxes[1];
    const double axis = hb_ot_math_get_constant(font_math(), HB_OT_MATH_CONSTANT_AXIS_HEIGHT);
    assert_null(half.marks[1].font);
    assert_near(box_center(bar).y, axis / 1000 * half.em, 1e-9);
    assert_true(half.boxes[0].low.y > bar.high.y + 0.05 && half.boxes[2].high.y < bar.low.y - 0.05);
    assert_near(half.marks[0].at.x, half.marks[3].at.x, 1e-9);
    assert_true(bar.low.x < half.boxes[2].low.x && bar.high.x > half.boxes[4].high.x);
}

static void roots_and_brackets_grow_with_what_they_hold(void **state) {
    const char *inside = "x";
    for (int depth = 0; depth < 7; depth++) {
        const Set root = set(arena_format(&arena, "\\sqrt{%s}", inside));
        const Set fence = set(arena_format(&arena, "\\left(%s\\right]", inside));
        Box held = box_empty(), fenced = box_empty();
        for (size_t i = 2; i < root.count; i++) {
            held = box_union(held, root.boxes[i]);
            fenced = box_union(fenced, fence.boxes[i - 1]);
        }
        assert_true(root.boxes[1].low.y > held.high.y && root.boxes[1].high.x >= held.high.x);
        assert_true(root.boxes[0].low.y <= held.low.y + 0.01);
        assert_near(root.boxes[0].high.y, root.boxes[1].high.y, 0.02);
        assert_true(box_size(fence.boxes[0]).y >= 0.9 * box_size(fenced).y);
        assert_true(box_size(fence.boxes[fence.count - 1]).y >= 0.9 * box_size(fenced).y);
        inside = arena_format(&arena, "\\frac{%s}{y}", inside);
    }
}

// The TeXbook, chapter 18: a thick space is 5/18 em, a medium one 4/18 and a thin one 3/18.
static void signs_are_spaced_by_their_role(void **state) {
    const double em = set("1").em;
    assert_near(set("1=2").width - set("1{=}2").width, 10 * em / 18, 1e-9);
    assert_near(set("1+2").width - set("1{+}2").width, 8 * em / 18, 0.02);
    assert_near(set("1=-2").width, set("1={-}2").width, 0.02);
    assert_near(set("\\sin 2").width - set("\\mathrm{sin}2").width, 3 * em / 18, 0.05);
    assert_near(set("2^{1+1}").width, set("2^{1{+}1}").width, 0.02);
    assert_near(set("1 \\quad 2").width - set("12").width, em, 1e-9);
}

static void scripts_are_small_and_clear_of_each_other(void **state) {
    const Set both = set("x_g^y");
    assert_true(both.marks[1].at.y < 0 && both.marks[2].at.y > 0);
    assert_true(both.boxes[1].high.y < both.boxes[2].low.y);
    assert_true(both.marks[1].size.y < 0.8 * both.em);
    const Set sum = set("\\sum_k^n");
    assert_true(sum.boxes[1].high.y < sum.boxes[0].low.y &&
                sum.boxes[2].low.y > sum.boxes[0].high.y);
}

// The code points are those of Unicode's chart of Mathematical Alphanumeric Symbols.
static void letters_take_their_mathematical_forms(void **state) {
    const struct {
        const char *source;
        uint32_t code;
    } cases[] = {{"x", 0x1d465},           {"h", 0x210e},
                 {"A", 0x1d434},           {"\\theta", 0x1d703},
                 {"ω", 0x1d714},           {"\\phi", 0x1d719},
                 {"\\Delta", 0x394},       {"\\mathrm{d}", 'd'},
                 {"\\mathbf v", 0x1d42f},  {"\\partial", 0x1d715},
                 {"\\mathbf{7}", 0x1d7d5}, {"-", 0x2212},
                 {"^\\circ", 0xb0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hb_codepoint_t glyph = 0;
        assert_true(hb_font_get_nominal_glyph(font_math(), cases[i].code, &glyph));
        assert_int_equal(set(cases[i].source).marks[0].glyph, glyph);
    }
}

static void every_documented_command_has_its_glyphs(void **state) {
    const char *at = strstr(sandbox_read(PROJECT_DIR "/docs/annotations.md", NULL), "## Formulas");
    const char *end = strstr(at + 1, "\n## ");
    int count = 0;
    for (at = strstr(at, "\n|"); (at = strstr(at, "`\\")) != NULL && at < end; count++) {
        const size_t length = strcspn(at + 1, "`");
        const char *source = sandbox_format("%.*s", (int)length, at + 1);
        const Set made = set(source);
        for (size_t i = 0; i < made.count; i++) {
            if (made.marks[i].font && made.marks[i].glyph == 0) {
                fail_msg("%s has no glyph", source);
            }
        }
        at += length + 2;
    }
    assert_true(count > 120);
}

static void faults_are_named(void **state) {
    const char *cases[][2] = {
        {"\\frac{1}", "something must follow \\frac"},
        {"\\sqr{2}", "no command '\\sqr'; did you mean '\\sqrt'?"},
        {"{x", "never closed"},
        {"x}", "closes nothing"},
        {"x^2^3", "two scripts"},
        {"\\left(x", "no \\right"},
        {"x\\right)", "no \\left"},
        {"\\left x\\right)", "a bracket"},
        {"\\textcolor{glod}x", "no colour 'glod'"},
        {"\frac12", "single quotes"},
        {"\theta", "single quotes"},
        {"\nu", "single quotes"},
        {"\\", "no command"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(parse(cases[i][0]));
        assert_contains(failure.message, cases[i][1]);
    }
    char deep[200] = {0};
    memset(deep, '{', sizeof deep - 1);
    assert_null(parse(deep));
    assert_contains(failure.message, "levels of nesting");
}

static void plain_text_keeps_the_meaning(void **state) {
    const char *cases[][2] = {
        {"v=\\sqrt{2gh}", "v = √(2gh)"},
        {"\\frac{a+b}{2}", "(a + b)/2"},
        {"\\frac12 x^2", "(1/2)x²"},
        {"h_0^{n-1}", "h_0^(n − 1)"},
        {"\\tan\\theta \\approx -45^\\circ", "tan θ ≈ −45°"},
        {"\\sqrt[3]{x}", "(x)^(1/3)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        tex_plain(parse(cases[i][0]), &text);
        assert_string_equal(text.items, cases[i][1]);
        ARRAY_FREE(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fraction_is_centred_on_the_axis),
        cmocka_unit_test(roots_and_brackets_grow_with_what_they_hold),
        cmocka_unit_test(signs_are_spaced_by_their_role),
        cmocka_unit_test(scripts_are_small_and_clear_of_each_other),
        cmocka_unit_test(letters_take_their_mathematical_forms),
        sandbox_test(every_documented_command_has_its_glyphs),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(plain_text_keeps_the_meaning),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
