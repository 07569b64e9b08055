#include "asset/svg/style.h"

#include <string.h>

#include "asset/svg/values.h"

enum { MOST_RULES = 100000, MOST_WORK = 64 << 20, LONGEST_WORD = 128 };

const SvgStyle SVG_INITIAL_STYLE = {.filled = true, .stroke = {.width = 1}};

typedef struct Word {
    char text[LONGEST_WORD];
} Word;

// What lies between `start` and `end`, without the spaces around it.
static Word word_of(const char *start, const char *end) {
    while (start < end && strchr(SVG_SPACES, *start)) {
        start++;
    }
    while (end > start && strchr(SVG_SPACES, end[-1])) {
        end--;
    }
    Word word = {{0}};
    memcpy(word.text, start, end - start < LONGEST_WORD ? (size_t)(end - start) : LONGEST_WORD - 1);
    return word;
}

static void blank_comments(char *css) {
    for (bool inside = false; *css; css++) {
        if (css[0] == (inside ? '*' : '/') && css[1] == (inside ? '/' : '*')) {
            inside = !inside;
            memset(css++, ' ', 2);
        } else if (inside) {
            *css = ' ';
        }
    }
}

void svg_add_rules(SvgDocument *document, const char *sheet) {
    char *css = arena_format(&document->arena, "%s", sheet);
    blank_comments(css);
    for (char *open = strchr(css, '{'); open; open = strchr(css, '{')) {
        char *close = strchr(open, '}');
        if (!close) {
            return;
        }
        *open = *close = '\0';
        for (const char *at = css; *at && document->rules.count < MOST_RULES; at += *at == ',') {
            const char *end = at + strcspn(at, ",");
            const char *selector = arena_format(&document->arena, "%s", word_of(at, end).text);
            ARRAY_PUSH(&document->rules,
                       (SvgEntry){selector, document->rules.count, NULL, open + 1});
            at = end;
        }
        css = close + 1;
    }
}

static bool starts(const char *value, const char *word) {
    return strncasecmp(value, word, strlen(word)) == 0;
}

static void set_property(SvgStyle *style, const char *name, const char *value) {
    if (starts(value, "inherit")) {
        return;
    }
    const bool none = starts(value, "none") || starts(value, "transparent");
    if (strcmp(name, "fill") == 0) {
        style->filled = !none;
    } else if (strcmp(name, "stroke") == 0) {
        style->stroked = !none;
    } else if (strcmp(name, "display") == 0) {
        style->removed = none;
    } else if (strcmp(name, "visibility") == 0) {
        style->hidden = !starts(value, "visible");
    } else if (strcmp(name, "fill-rule") == 0) {
        style->even_odd = starts(value, "evenodd");
    } else if (strcmp(name, "stroke-width") == 0) {
        svg_length(value, 100, &style->stroke.width);
    } else if (strcmp(name, "stroke-linejoin") == 0) {
        style->stroke.round_joins = starts(value, "round");
    } else if (strcmp(name, "stroke-linecap") == 0) {
        style->stroke.cap = starts(value, "round")    ? CAP_ROUND
                            : starts(value, "square") ? CAP_SQUARE
                                                      : CAP_BUTT;
    }
}

static void declare(SvgStyle *style, const char *declarations, size_t *work) {
    for (const char *at = declarations; at && *at; at += *at == ';') {
        const char *colon = at + strcspn(at, ":;"), *end = colon + strcspn(colon, ";");
        if (*colon == ':') {
            set_property(style, word_of(at, colon).text, word_of(colon + 1, end).text);
        }
        *work += (size_t)(end - at) + 8;
        at = end;
    }
}

static void apply_rules(const SvgIndex *rules, const char *sign, Word name, SvgStyle *style,
                        size_t *work) {
    char selector[LONGEST_WORD + 1] = {sign[0]};
    memcpy(selector + strlen(sign), name.text, sizeof name.text);
    for (size_t i = svg_index_find(rules, selector, strlen(selector));
         i < rules->count && strcmp(rules->items[i].key, selector) == 0 && *work < MOST_WORK; i++) {
        declare(style, rules->items[i].declarations, work);
        *work += 16;
    }
}

static Word whole(const char *text) {
    return word_of(text, text + strnlen(text, LONGEST_WORD));
}

SvgStyle svg_style(const SvgDocument *document, const SvgElement *element, SvgStyle parent,
                   size_t *work) {
    SvgStyle style = parent;
    style.removed = false;
    for (const char **pair = element->attributes; *pair; pair += 2) {
        set_property(&style, pair[0], whole(pair[1]).text);
        *work += strlen(pair[1]) + 16;
    }
    const SvgIndex *rules = &document->rules;
    const char *classes = svg_attribute(element, "class"), *id = svg_attribute(element, "id");
    apply_rules(rules, "", whole(element->name), &style, work);
    while (classes && *classes && rules->count > 0 && *work < MOST_WORK) {
        const char *end = classes + strcspn(classes, SVG_SPACES);
        apply_rules(rules, ".", word_of(classes, end), &style, work);
        classes = end + strspn(end, SVG_SPACES);
        *work += 64;
    }
    if (id) {
        apply_rules(rules, "#", whole(id), &style, work);
    }
    declare(&style, svg_attribute(element, "style"), work);
    return style;
}
