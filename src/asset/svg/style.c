#include "asset/svg/style.h"

#include <string.h>

#include "asset/svg/sheet.h"
#include "keys/css_color.h"

// A browser drops a declaration whose value is of the wrong kind, such as stroke="null".
typedef enum ValueKind { VALUE_ANY, VALUE_WORD, VALUE_NUMBER, VALUE_PAINT } ValueKind;

static const struct {
    const char *name;
    ValueKind kind;
    const char *words; // that it takes besides, each between spaces
} PROPERTIES[SVG_PROPERTY_COUNT] = {
    [SVG_FILL] = {"fill", VALUE_PAINT, " none currentcolor context-fill context-stroke "},
    [SVG_FILL_OPACITY] = {"fill-opacity", VALUE_NUMBER, ""},
    [SVG_FILL_RULE] = {"fill-rule", VALUE_WORD, " nonzero evenodd "},
    [SVG_CLIP_RULE] = {"clip-rule", VALUE_WORD, " nonzero evenodd "},
    [SVG_COLOR] = {"color", VALUE_PAINT, ""},
    [SVG_VISIBILITY] = {"visibility", VALUE_WORD, " visible hidden collapse "},
    [SVG_STROKE] = {"stroke", VALUE_PAINT, " none currentcolor context-fill context-stroke "},
    [SVG_STROKE_OPACITY] = {"stroke-opacity", VALUE_NUMBER, ""},
    [SVG_STROKE_WIDTH] = {"stroke-width", VALUE_NUMBER, ""},
    [SVG_CAP] = {"stroke-linecap", VALUE_WORD, " butt round square "},
    [SVG_JOIN] = {"stroke-linejoin", VALUE_WORD, " miter round bevel "},
    [SVG_MITRE_LIMIT] = {"stroke-miterlimit", VALUE_NUMBER, ""},
    [SVG_DASHES] = {"stroke-dasharray", VALUE_NUMBER, " none "},
    [SVG_DASH_OFFSET] = {"stroke-dashoffset", VALUE_NUMBER, ""},
    [SVG_MARKER_START] = {.name = "marker-start"},
    [SVG_MARKER_MID] = {.name = "marker-mid"},
    [SVG_MARKER_END] = {.name = "marker-end"},
    [SVG_TEXT_ANCHOR] = {.name = "text-anchor"},
    [SVG_PAINT_ORDER] = {.name = "paint-order"},
    [SVG_DISPLAY] = {.name = "display"},
    [SVG_OPACITY] = {"opacity", VALUE_NUMBER, ""},
    [SVG_OVERFLOW] = {"overflow", VALUE_WORD, " visible auto hidden scroll clip "},
    [SVG_CLIP_PATH] = {.name = "clip-path"},
    [SVG_MASK] = {.name = "mask"},
    [SVG_MASK_TYPE] = {.name = "mask-type"},
    [SVG_FILTER] = {.name = "filter"},
    [SVG_TRANSFORM] = {.name = "transform"},
    [SVG_TRANSFORM_ORIGIN] = {.name = "transform-origin"},
    [SVG_TRANSFORM_BOX] = {.name = "transform-box"},
    [SVG_VECTOR_EFFECT] = {.name = "vector-effect"},
    [SVG_FONT_SIZE] = {.name = "font-size"},
    [SVG_STOP_COLOR] = {"stop-color", VALUE_PAINT, " currentcolor "},
    [SVG_STOP_OPACITY] = {"stop-opacity", VALUE_NUMBER, ""},
    [SVG_ANIMATION] = {.name = "animation"},
    [SVG_X] = {.name = "x"},
    [SVG_Y] = {.name = "y"},
    [SVG_WIDTH] = {.name = "width"},
    [SVG_HEIGHT] = {.name = "height"},
    [SVG_CX] = {.name = "cx"},
    [SVG_CY] = {.name = "cy"},
    [SVG_RX] = {.name = "rx"},
    [SVG_RY] = {.name = "ry"},
    [SVG_R] = {.name = "r"},
    [SVG_D] = {.name = "d"},
};

// Other names that CSS, but no attribute, has for them.
static const struct {
    const char *name;
    SvgProperty property;
} ALIASES[] = {{"marker", SVG_MARKER_START}, {"marker", SVG_MARKER_MID},
               {"marker", SVG_MARKER_END},   {"font", SVG_FONT_SIZE},
               {"mask-image", SVG_MASK},     {"animation-name", SVG_ANIMATION}};
// These change what shows, and we do not follow them.
static const char UNSUPPORTED[] = " rotate scale translate offset offset-path mask-mode all zoom ";

// A declaration wins by being important, then by being in `style`, by specificity, and by order.
#define RANK_IMPORTANT (UINT64_C(1) << 62)
#define RANK_INLINE (UINT64_C(1) << 61)
#define RANK_OF_RULE(specificity, order) (((uint64_t)(specificity) + 1) << 20 | (order))

typedef struct Cascade {
    SvgReader *reader;
    const SvgElement *element;
    const char *values[SVG_PROPERTY_COUNT];
    uint64_t ranks[SVG_PROPERTY_COUNT]; // 0 for an attribute
    const char *fault;                  // a property or a selector that we cannot follow
} Cascade;

static bool is_among(const char *word, const char *words) {
    const size_t length = strlen(word);
    for (const char *at = strchr(words, ' '); at && length > 0; at = strchr(at + 1, ' ')) {
        if (strncasecmp(at + 1, word, length) == 0 && at[length + 1] == ' ') {
            return true;
        }
    }
    return false;
}

static bool is_valid(SvgProperty property, const char *value) {
    const ValueKind kind = PROPERTIES[property].kind;
    if (kind == VALUE_ANY || strchr(value, '(') || is_among(value, " inherit initial unset ") ||
        is_among(value, PROPERTIES[property].words)) {
        return true;
    }
    double number = 0;
    return kind == VALUE_PAINT ? css_color_parse(value, &(Color){0})
                               : kind == VALUE_NUMBER && svg_number(&value, &number);
}

static char *trimmed(SvgReader *reader, const char *start, const char *end) {
    while (start < end && strchr(SVG_SPACES, *start)) {
        start++;
    }
    while (end > start && strchr(SVG_SPACES, end[-1])) {
        end--;
    }
    reader->work += (size_t)(end - start) + 8;
    char *copy = arena_alloc(&reader->arena, (size_t)(end - start) + 1, 1);
    return memcpy(copy, start, (size_t)(end - start));
}

static void offer(Cascade *cascade, SvgProperty property, const char *value, uint64_t rank) {
    if (rank >= cascade->ranks[property] && value[0] && is_valid(property, value)) {
        cascade->values[property] = value;
        cascade->ranks[property] = rank;
    }
}

static bool is_colour(SvgProperty property, const char *value) {
    Color color;
    return PROPERTIES[property].kind == VALUE_PAINT && css_color_parse(value, &color) &&
           color.a > 0;
}

// A rule that may or may not apply is `doubtful`. That only matters if it sets more than colours.
static void declare(Cascade *cascade, const char *css, uint64_t rank, const char *doubtful) {
    for (const char *at = css; *at && cascade->reader->work < SVG_MOST_WORK; at += *at == ';') {
        const char *end = svg_find_mark(at, ";"), *colon = at + strcspn(at, ":;");
        const char *name = trimmed(cascade->reader, at, colon < end ? colon : end);
        const char *start = colon < end ? colon + 1 : end;
        const char *bang = memchr(start, '!', (size_t)(end - start));
        const char *value = trimmed(cascade->reader, start, bang ? bang : end);
        const uint64_t own = rank | (bang ? RANK_IMPORTANT : 0);
        at = end;
        for (size_t i = 0; i < SVG_PROPERTY_COUNT + COUNT_OF(ALIASES); i++) {
            const bool alias = i >= SVG_PROPERTY_COUNT;
            const SvgProperty property =
                alias ? ALIASES[i - SVG_PROPERTY_COUNT].property : (SvgProperty)i;
            if (strcasecmp(name, alias ? ALIASES[i - SVG_PROPERTY_COUNT].name
                                       : PROPERTIES[i].name) != 0) {
                continue;
            }
            if (!doubtful) {
                offer(cascade, property, value, own);
            } else if (!is_colour(property, value) || property == SVG_STROKE) {
                cascade->fault = doubtful;
            }
        }
        if ((is_among(name, UNSUPPORTED) && strcmp(value, "none") != 0) || strchr(name, '{')) {
            cascade->fault = name;
        }
    }
}

static void apply_rules(Cascade *cascade, const char *sign, const char *name, size_t length) {
    SvgReader *reader = cascade->reader;
    const SvgIndex *rules = &reader->document->rules;
    const char *key = arena_format(&reader->arena, "%s%.*s", sign, (int32_t)length, name);
    reader->work += length + 16;
    for (size_t i = svg_index_find(rules, key, strlen(key));
         i < rules->count && strcmp(rules->items[i].key, key) == 0 && reader->work < SVG_MOST_WORK;
         i++) {
        const SvgEntry *rule = &rules->items[i];
        uint32_t specificity = 0;
        const SvgMatch match =
            svg_match(rule->selector, cascade->element, &specificity, &reader->work);
        if (match != MATCH_NO) {
            declare(cascade, rule->declarations, RANK_OF_RULE(specificity, rule->order),
                    match == MATCH_UNKNOWN ? rule->selector
                    : rule->conditional    ? "@media"
                                           : NULL);
        }
    }
}

static void gather(Cascade *cascade) {
    SvgReader *reader = cascade->reader;
    const SvgElement *element = cascade->element;
    reader->work += 16;
    for (const char **pair = element->attributes; *pair; pair += 2) {
        reader->work += 8;
        for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++) {
            if (strcmp(pair[0], PROPERTIES[i].name) == 0) {
                offer(cascade, (SvgProperty)i, trimmed(reader, pair[1], strchr(pair[1], '\0')), 0);
            }
        }
    }
    if (reader->document->rules.count > 0) {
        const char *classes = svg_attribute(element, "class"), *id = svg_attribute(element, "id");
        apply_rules(cascade, "*", "", 0);
        apply_rules(cascade, "", element->name, strlen(element->name));
        while (classes && *(classes += strspn(classes, SVG_SPACES)) &&
               reader->work < SVG_MOST_WORK) {
            apply_rules(cascade, ".", classes, strcspn(classes, SVG_SPACES));
            classes += strcspn(classes, SVG_SPACES);
        }
        if (id) {
            apply_rules(cascade, "#", id, strlen(id));
        }
    }
    const char *given = svg_attribute(element, "style");
    if (given) {
        char *css = trimmed(reader, given, strchr(given, '\0'));
        svg_blank_comments(css);
        declare(cascade, css, RANK_INLINE, NULL);
    }
}

bool svg_style(SvgReader *reader, const SvgElement *element, SvgStyle *style) {
    Cascade cascade = {.reader = reader, .element = element};
    gather(&cascade);
    if (reader->work >= SVG_MOST_WORK) {
        return svg_error(reader->document, element->line, reader->error,
                         "with each <use> and style written out, this is past the limit of 32 MB");
    }
    if (cascade.fault) {
        return svg_error(reader->document, element->line, reader->error,
                         "this <%s> is styled with '%.60s', which a shape cannot follow",
                         element->name, cascade.fault);
    }
    for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++) {
        const char *value = cascade.values[i] ? cascade.values[i] : "unset";
        const bool unset = strcasecmp(value, "unset") == 0;
        if (unset ? i >= SVG_DISPLAY : i >= SVG_X || strcasecmp(value, "inherit") != 0) {
            style->values[i] = unset || strcasecmp(value, "initial") == 0 ? NULL : value;
        }
    }
    if (svg_attribute(element, "systemLanguage") && !svg_style_is(style, SVG_DISPLAY, "none")) {
        return svg_error(
            reader->document, element->line, reader->error,
            "this <%s> shows only in some languages; remove its 'systemLanguage', or hide it",
            element->name);
    }
    style->css_transform = cascade.ranks[SVG_TRANSFORM] > 0;
    const char *size = cascade.values[SVG_FONT_SIZE] ? style->values[SVG_FONT_SIZE] : NULL;
    if (size && !svg_length(size, style->em, style->em, &style->em)) {
        style->em = strcmp(size, "medium") == 0 ? SVG_USUAL_EM : NAN;
    }
    // Only a paint can do without its variable: whatever the colour, it covers the same.
    for (size_t i = 0; i < SVG_ANIMATION; i++) {
        const char *value = cascade.values[i];
        if (value && i != SVG_FONT_SIZE && PROPERTIES[i].kind != VALUE_PAINT &&
            (strstr(value, "var(") || strstr(value, "calc("))) {
            return svg_style_refuse(reader, element, style, (SvgProperty)i);
        }
    }
    return true;
}

bool svg_style_in_place(SvgReader *reader, const SvgElement *element, SvgStyle *style) {
    *style = (SvgStyle){.em = SVG_USUAL_EM};
    return (!element->parent || svg_style_in_place(reader, element->parent, style)) &&
           svg_style(reader, element, style);
}

bool svg_style_is(const SvgStyle *style, SvgProperty property, const char *word) {
    return style->values[property] && strcasecmp(style->values[property], word) == 0;
}

bool svg_style_has(const SvgStyle *style, SvgProperty property) {
    return style->values[property] && !svg_style_is(style, property, "none");
}

double svg_style_share(const SvgStyle *style, SvgProperty property) {
    double share = 1;
    svg_length(style->values[property], 1, NAN, &share);
    return maths_clamp(share, 0, 1);
}

bool svg_style_refuse(SvgReader *reader, const SvgElement *element, const SvgStyle *style,
                      SvgProperty property) {
    return svg_error(reader->document, element->line, reader->error,
                     "the %s '%.60s' makes no sense for the shape of this <%s>",
                     PROPERTIES[property].name, style->values[property], element->name);
}
