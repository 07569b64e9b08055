#include "typeset/formula.h"

#include <hb-ot.h>

#include "asset/font.h"
#include "base/utf8.h"
#include "typeset/tex_symbols.h"

// The font for formulas is a little smaller and lighter than the one for text.
static const double ENLARGED = 1.06, SWELL = 0.016, BOLD_SWELL = 0.045;
// In ems. The font's own, at 0.35, would run into the next line of a paragraph.
static const double SUBSCRIPT_DROP = 0.21;
enum { MOST_VARIANTS = 24, RADICAL = 0x221a };

typedef enum MathLevel { LEVEL_DISPLAY, LEVEL_TEXT, LEVEL_SCRIPT, LEVEL_TINY } MathLevel;

typedef struct MathContext {
    const Piece *piece;
    const Setting *setting;
    WordSetter *words;
    double size; // of an em at the top level
    MathLevel level;
    bool cramped; // under a bar, where superscripts stay low
} MathContext;

static Lettering set_node(MathContext context, const TexNode *node);

static double em(MathContext context) {
    // Larger than TeX's scripts, to be read from the back of a room.
    static const double SHARES[] = {1, 1, 0.74, 0.6};
    return context.size * SHARES[context.level];
}

static double unit(MathContext context) {
    return em(context) / hb_face_get_upem(hb_font_get_face(font_math()));
}

#define CONSTANT(context, name)                                                                    \
    (hb_ot_math_get_constant(font_math(), HB_OT_MATH_CONSTANT_##name) * unit(context))
#define BY_STYLE(context, display, other)                                                          \
    ((context).level == LEVEL_DISPLAY ? CONSTANT(context, display) : CONSTANT(context, other))

static MathContext cramp(MathContext context) {
    context.cramped = true;
    return context;
}

static MathContext for_script(MathContext context) {
    context.level = context.level < LEVEL_SCRIPT ? LEVEL_SCRIPT : LEVEL_TINY;
    return context;
}

static Ink ink_of(MathContext context, const TexNode *node) {
    return node->ink.given ? node->ink : context.piece->ink;
}

static double swell(MathContext context) {
    return em(context) * (context.piece->style.bold ? BOLD_SWELL : SWELL);
}

static Lettering set_mark(Mark mark) {
    const Box box = lettering_mark_bounds(&mark);
    Lettering lettering = {.width = hb_font_get_glyph_h_advance(mark.font, mark.glyph) *
                                    mark.size.x / hb_face_get_upem(hb_font_get_face(mark.font))};
    if (!box_is_empty(box)) {
        lettering.height = box.high.y;
        lettering.depth = -box.low.y;
    }
    ARRAY_PUSH(&lettering.marks, mark);
    return lettering;
}

static Mark math_mark(MathContext context, const TexNode *node, uint32_t glyph) {
    Mark mark =
        lettering_glyph(&(Face){.font = font_math()}, glyph, em(context), ink_of(context, node));
    mark.swell = swell(context);
    return mark;
}

static Lettering set_code(MathContext context, const TexNode *node, uint32_t code) {
    hb_codepoint_t glyph = 0;
    if (hb_font_get_nominal_glyph(font_math(), tex_symbol_styled(code, node->style), &glyph)) {
        return set_mark(math_mark(context, node, glyph));
    }
    const Face *face = typeface_pick(context.setting->typeface, (FontStyle){0}, (Letter){code, 0});
    hb_font_get_nominal_glyph(face->font, code, &glyph);
    return set_mark(lettering_glyph(face, glyph, em(context) / ENLARGED, ink_of(context, node)));
}

// The first of the font's sizes of a sign that is tall enough, or the last one stretched.
static Lettering set_tall(MathContext context, const TexNode *node, uint32_t code, double tall) {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font_math(), code, &glyph);
    hb_ot_math_glyph_variant_t variants[MOST_VARIANTS];
    uint32_t count = MOST_VARIANTS;
    hb_ot_math_get_glyph_variants(font_math(), glyph, HB_DIRECTION_TTB, 0, &count, variants);
    Mark mark = math_mark(context, node, glyph);
    double reached = box_size(lettering_mark_bounds(&mark)).y;
    for (uint32_t i = 0; i < count && reached < tall; i++) {
        mark.glyph = variants[i].glyph;
        reached = box_size(lettering_mark_bounds(&mark)).y;
    }
    mark.size.y *= reached > 0 ? maths_max(1, tall / reached) : 1;
    return set_mark(mark);
}

static void append(Lettering *whole, Lettering part, double y) {
    lettering_absorb(whole, &part, vec2(whole->width, y));
}

static void append_on_axis(MathContext context, Lettering *whole, Lettering part) {
    append(whole, part, CONSTANT(context, AXIS_HEIGHT) - (part.height - part.depth) / 2);
}

static void add_bar(MathContext context, const TexNode *node, Lettering *whole, Box bar) {
    const Vec2 more = vec2(0, swell(context) / 2);
    bar = (Box){vec2_sub(bar.low, more), vec2_add(bar.high, more)};
    ARRAY_PUSH(&whole->marks,
               (Mark){.at = bar.low, .size = box_size(bar), .ink = ink_of(context, node)});
    whole->height = maths_max(whole->height, bar.high.y);
}

// How far the top of a leaning symbol reaches past its width.
static double overhang(MathContext context, const TexNode *node, const Lettering *set) {
    if (node->kind != TEX_SYMBOL || set->marks.count != 1 ||
        set->marks.items[0].font != font_math()) {
        return 0;
    }
    return hb_ot_math_get_glyph_italics_correction(font_math(), set->marks.items[0].glyph) *
           unit(context);
}

static Lettering set_symbol(MathContext context, const TexNode *node) {
    if (node->role != TEX_OPERATOR) {
        return set_code(context, node, node->code);
    }
    Lettering whole = {0};
    const double tall =
        context.level == LEVEL_DISPLAY ? CONSTANT(context, DISPLAY_OPERATOR_MIN_HEIGHT) : 0;
    append_on_axis(context, &whole, set_tall(context, node, node->code, tall));
    return whole;
}

static Lettering set_upright(MathContext context, const TexNode *node, const char *text) {
    Lettering whole = {0};
    for (size_t size = 0; *text; text += size) {
        const uint32_t code = utf8_decode(text, &size);
        if (code == ' ' || code == 0xa0) {
            whole.width += em(context) / 4;
        } else {
            append(&whole, set_code(context, node, code), 0);
        }
    }
    return whole;
}

static Lettering set_words(MathContext context, const TexNode *node) {
    const Piece piece = {.text = node->text, .style = node->style, .ink = ink_of(context, node)};
    Lettering words = context.words(
        (Markup){&piece, 1}, &(Setting){.typeface = context.setting->typeface, .spacing = 1});
    const double scale = em(context) / ENLARGED;
    for (size_t i = 0; i < words.marks.count; i++) {
        Mark *mark = &words.marks.items[i];
        mark->at = vec2_scale(mark->at, scale);
        mark->size = vec2_scale(mark->size, scale);
    }
    const Box box = box_include(lettering_bounds(&words), vec2(0, 0));
    words.width *= scale;
    words.height = box.high.y;
    words.depth = -box.low.y;
    return words;
}

// In eighteenths of an em, by the TeXbook's table. Negative ones are left out of scripts.
static double gap_between(MathContext context, TexRole left, TexRole right) {
    static const int32_t GAPS[7][7] = {
        {0, 3, -4, -5, 0, 0, 0},     {3, 3, 0, -5, 0, 0, 0}, {-4, -4, 0, 0, -4, 0, 0},
        {-5, -5, 0, 0, -5, 0, 0},    {0, 0, 0, 0, 0, 0, 0},  {0, 3, -4, -5, 0, 0, 0},
        {-3, -3, 0, -3, -3, -3, -3},
    };
    const int32_t gap = GAPS[left][right];
    return gap < 0 && context.level >= LEVEL_SCRIPT ? 0 : fabs((double)gap) / 18 * em(context);
}

static Lettering set_list(MathContext context, const TexNode *first) {
    Lettering whole = {0};
    TexRole before = TEX_OPENING;
    for (const TexNode *node = first; node; node = node->next) {
        if (node->kind == TEX_SPACE) {
            whole.width += node->width * em(context);
            continue;
        }
        // With nothing to its left or right, a binary sign is a number's own.
        const bool between = (before == TEX_ORDINARY || before == TEX_CLOSING) && node->next &&
                             node->next->role != TEX_RELATION && node->next->role != TEX_CLOSING;
        const TexRole role = node->role == TEX_BINARY && !between ? TEX_ORDINARY : node->role;
        whole.width += gap_between(context, before, role);
        Lettering part = set_node(context, node);
        part.width += node->role == TEX_ORDINARY ? overhang(context, node, &part) / 2 : 0;
        append(&whole, part, 0);
        before = role;
    }
    return whole;
}

static Lettering enclose(MathContext context, const TexNode *node, Lettering inside,
                         uint32_t opening, uint32_t closing) {
    const double axis = CONSTANT(context, AXIS_HEIGHT);
    const double tall = 1.9 * maths_max(inside.height - axis, inside.depth + axis);
    Lettering whole = {0};
    if (opening != 0) {
        append_on_axis(context, &whole, set_tall(context, node, opening, tall));
    }
    append(&whole, inside, 0);
    if (closing != 0) {
        append_on_axis(context, &whole, set_tall(context, node, closing, tall));
    }
    return whole;
}

static Lettering set_fraction(MathContext context, const TexNode *node) {
    context.level = node->small && context.level == LEVEL_DISPLAY ? LEVEL_TEXT : context.level;
    MathContext inner = context;
    inner.level = context.level == LEVEL_TINY ? LEVEL_TINY : (MathLevel)(context.level + 1);
    Lettering over = set_node(inner, node->over), under = set_node(cramp(inner), node->under);
    const double axis = CONSTANT(context, AXIS_HEIGHT);
    const double half = CONSTANT(context, FRACTION_RULE_THICKNESS) / 2;
    const double up = maths_max(
        BY_STYLE(context, FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP, FRACTION_NUMERATOR_SHIFT_UP),
        axis + half + over.depth +
            BY_STYLE(context, FRACTION_NUM_DISPLAY_STYLE_GAP_MIN, FRACTION_NUMERATOR_GAP_MIN));
    const double down = maths_max(
        BY_STYLE(context, FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN,
                 FRACTION_DENOMINATOR_SHIFT_DOWN),
        half - axis + under.height +
            BY_STYLE(context, FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN, FRACTION_DENOMINATOR_GAP_MIN));
    const bool barred = node->kind == TEX_FRACTION;
    const double margin = barred ? 0.09 * em(context) : 0;
    const double width = maths_max(over.width, under.width) + 3 * margin;
    Lettering whole = {.width = width};
    lettering_absorb(&whole, &over, vec2((width - over.width) / 2, up));
    if (barred) {
        add_bar(context, node, &whole, (Box){{margin, axis - half}, {width - margin, axis + half}});
    }
    lettering_absorb(&whole, &under, vec2((width - under.width) / 2, -down));
    return barred ? whole : enclose(context, node, whole, '(', ')');
}

static Lettering set_root(MathContext context, const TexNode *node) {
    Lettering inside = set_node(cramp(context), node->body);
    const double rule = CONSTANT(context, RADICAL_RULE_THICKNESS);
    const double gap = BY_STYLE(context, RADICAL_DISPLAY_STYLE_VERTICAL_GAP, RADICAL_VERTICAL_GAP);
    const double needed = inside.height + inside.depth + gap + rule;
    Lettering sign = set_tall(context, node, RADICAL, needed), whole = {0};
    const double tall = sign.height + sign.depth;
    const double top = inside.height + gap + rule + (tall - needed) / 2;
    double x = 0;
    if (node->over) {
        MathContext tiny = context;
        tiny.level = LEVEL_TINY;
        Lettering degree = set_node(tiny, node->over);
        const double raised =
            hb_ot_math_get_constant(font_math(),
                                    HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT) /
            100.0;
        x = maths_max(0, degree.width - 0.45 * sign.width);
        lettering_absorb(&whole, &degree,
                         vec2(x + 0.45 * sign.width - degree.width, top - (1 - raised) * tall));
    }
    const double left = x + sign.width, right = left + inside.width + 0.06 * em(context);
    lettering_absorb(&whole, &sign, vec2(x, top - sign.height));
    add_bar(context, node, &whole, (Box){{left - rule / 4, top - rule}, {right, top}});
    lettering_absorb(&whole, &inside, vec2(left, 0));
    whole.width = right + 0.04 * em(context);
    return whole;
}

static Lettering set_limits(MathContext context, Lettering body, Lettering over, Lettering under) {
    Lettering whole = {.width = maths_max(body.width, maths_max(over.width, under.width))};
    const double up = body.height + maths_max(CONSTANT(context, UPPER_LIMIT_BASELINE_RISE_MIN),
                                              CONSTANT(context, UPPER_LIMIT_GAP_MIN) + over.depth);
    const double down =
        body.depth + maths_max(CONSTANT(context, LOWER_LIMIT_BASELINE_DROP_MIN),
                               CONSTANT(context, LOWER_LIMIT_GAP_MIN) + under.height);
    lettering_absorb(&whole, &body, vec2((whole.width - body.width) / 2, 0));
    lettering_absorb(&whole, &under,
                     vec2((whole.width - under.width) / 2, under.marks.count > 0 ? -down : 0));
    lettering_absorb(&whole, &over,
                     vec2((whole.width - over.width) / 2, over.marks.count > 0 ? up : 0));
    return whole;
}

static Lettering set_scripts(MathContext context, const TexNode *node) {
    Lettering whole = set_node(context, node->body), over = {0}, under = {0};
    over = node->over ? set_node(for_script(context), node->over) : over;
    under = node->under ? set_node(cramp(for_script(context)), node->under) : under;
    if (node->body->limits && context.level == LEVEL_DISPLAY) {
        return set_limits(context, whole, over, under);
    }
    double up = context.cramped ? CONSTANT(context, SUPERSCRIPT_SHIFT_UP_CRAMPED)
                                : CONSTANT(context, SUPERSCRIPT_SHIFT_UP);
    up = maths_max(up, over.depth + CONSTANT(context, SUPERSCRIPT_BOTTOM_MIN));
    double down = maths_max(SUBSCRIPT_DROP * em(context),
                            under.height - CONSTANT(context, SUBSCRIPT_TOP_MAX));
    const bool large = node->body->role == TEX_OPERATOR;
    if (node->body->kind != TEX_SYMBOL || large) {
        up = maths_max(up, whole.height - CONSTANT(context, SUPERSCRIPT_BASELINE_DROP_MAX));
        down = maths_max(down, whole.depth + CONSTANT(context, SUBSCRIPT_BASELINE_DROP_MIN));
    }
    const double gap = up - over.depth + down - under.height;
    if (node->over && node->under) {
        down += maths_max(0, CONSTANT(context, SUB_SUPERSCRIPT_GAP_MIN) - gap);
    }
    // A large operator's width takes in its overhang, and a letter's does not.
    const double lean = overhang(context, node->body, &whole), x = whole.width - (large ? lean : 0);
    if (node->under) {
        lettering_absorb(&whole, &under, vec2(x, -down));
    }
    if (node->over) {
        lettering_absorb(&whole, &over, vec2(x + lean, up));
    }
    whole.width += CONSTANT(context, SPACE_AFTER_SCRIPT);
    return whole;
}

static Lettering set_covered(MathContext context, const TexNode *node) {
    Lettering whole = set_node(cramp(context), node->body);
    if (node->kind == TEX_OVERLINE) {
        const double y = whole.height + CONSTANT(context, OVERBAR_VERTICAL_GAP);
        add_bar(context, node, &whole,
                (Box){{0, y}, {whole.width, y + CONSTANT(context, OVERBAR_RULE_THICKNESS)}});
        return whole;
    }
    double middle = whole.width / 2;
    if (whole.marks.count == 1 && whole.marks.items[0].font == font_math()) {
        middle =
            hb_ot_math_get_glyph_top_accent_attachment(font_math(), whole.marks.items[0].glyph) *
            unit(context);
    }
    Lettering accent = set_code(context, node, node->code);
    const double raised = maths_max(0, whole.height - CONSTANT(context, ACCENT_BASE_HEIGHT));
    const Box box = lettering_bounds(&accent);
    const double width = whole.width;
    lettering_absorb(&whole, &accent,
                     vec2(middle - (box_is_empty(box) ? 0 : box_center(box).x), raised));
    whole.width = width;
    return whole;
}

static Lettering set_node(MathContext context, const TexNode *node) {
    switch (node->kind) {
    case TEX_SYMBOL:
        return set_symbol(context, node);
    case TEX_NAME:
        return set_upright(context, node, node->text);
    case TEX_WORDS:
        return set_words(context, node);
    case TEX_VALUE:
        return set_upright(context, node, context.setting->values[node->code]);
    case TEX_SPACE:
        return (Lettering){.width = maths_max(0, node->width) * em(context)};
    case TEX_GROUP:
        return set_list(context, node->body);
    case TEX_FRACTION:
    case TEX_BINOMIAL:
        return set_fraction(context, node);
    case TEX_ROOT:
        return set_root(context, node);
    case TEX_SCRIPTS:
        return set_scripts(context, node);
    case TEX_FENCE:
        return enclose(context, node, set_list(context, node->body), node->code, node->closing);
    case TEX_ACCENT:
    case TEX_OVERLINE:
        break;
    }
    return set_covered(context, node);
}

Lettering formula_set(const Piece *piece, double size, const Setting *setting, WordSetter *words) {
    return set_node((MathContext){piece, setting, words, size * ENLARGED, LEVEL_DISPLAY, false},
                    piece->formula);
}
