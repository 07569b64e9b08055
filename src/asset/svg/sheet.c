#include "asset/svg/sheet.h"

#include <string.h>

enum { MOST_RULES = 100000, MOST_COMPOUNDS = 32 };
enum { NAME_WEIGHT = 1, CLASS_WEIGHT = 1 << 8, ID_WEIGHT = 1 << 16 };
#define COMBINATORS SVG_SPACES ">+~"
#define NAME_ENDS COMBINATORS ".#[:"

void svg_blank_comments(char *css) {
    for (bool inside = false; *css; css++) {
        if (css[0] == (inside ? '*' : '/') && css[1] == (inside ? '/' : '*')) {
            inside = !inside;
            memset(css++, ' ', 2);
        } else if (inside) {
            *css = ' ';
        }
    }
}

const char *svg_find_mark(const char *css, const char *marks) {
    size_t depth = 0;
    for (char quote = '\0'; *css && (quote || depth > 0 || !strchr(marks, *css)); css++) {
        if (quote || *css == '"' || *css == '\'') {
            quote = (char)(!quote ? *css : quote == *css ? '\0' : quote);
        } else if (strchr("([{", *css)) {
            depth++;
        } else if (strchr(")]}", *css) && depth > 0) {
            depth--;
        }
    }
    return css;
}

// Of the last compound: its first class or id, or else its name.
static const char *key_of(Arena *arena, const char *selector) {
    const char *last = selector;
    for (const char *at = svg_find_mark(last, COMBINATORS); *at;
         at = svg_find_mark(last, COMBINATORS)) {
        last = at + 1;
    }
    const char *mark = svg_find_mark(last, ".#"), *key = *mark ? mark : last;
    const size_t length = *mark ? 1 + strcspn(key + 1, NAME_ENDS) : strcspn(key, NAME_ENDS);
    return length == 0 || strpbrk(last, "\\|") ? "*"
                                               : arena_format(arena, "%.*s", (int32_t)length, key);
}

static void add_rule(SvgDocument *document, char *selectors, SvgEntry rule) {
    for (bool more = true; more && document->rules.count <= MOST_RULES;) {
        selectors += strspn(selectors, SVG_SPACES);
        size_t length = (size_t)(svg_find_mark(selectors, ",") - selectors);
        char *next = selectors + length + 1;
        more = selectors[length] == ',';
        while (length > 0 && strchr(SVG_SPACES, selectors[length - 1])) {
            length--;
        }
        selectors[length] = '\0';
        rule.selector = selectors;
        rule.key = key_of(&document->arena, selectors);
        rule.order = document->rules.count;
        ARRAY_PUSH(&document->rules, rule);
        selectors = next;
    }
}

static bool holds_rules(const char *heading) {
    static const char *const HEADINGS[] = {"@media", "@supports", "@layer", "@container", "@scope"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        found = found || strncasecmp(heading, HEADINGS[i], strlen(HEADINGS[i])) == 0;
    }
    return found;
}

bool svg_add_rules(SvgDocument *document, const SvgElement *style, const char *sheet) {
    const char *type = svg_attribute(style, "type"), *media = svg_attribute(style, "media");
    if (type && type[0] && strcasecmp(type, "text/css") != 0) {
        return true;
    }
    char *css = arena_format(&document->arena, "%s", sheet);
    svg_blank_comments(css);
    const bool always = !media || strcmp(media, "all") == 0 || strcmp(media, "screen") == 0;
    for (size_t depth = 0; *(css += strspn(css, SVG_SPACES));) {
        char *open = css + (svg_find_mark(css, *css == '@' ? "{;" : "{}") - css);
        if (*open != '{' || holds_rules(css)) {
            depth = *open == '{' ? depth + 1 : depth - (*open == '}' && depth > 0);
            css = open + (*open != '\0');
            continue;
        }
        char *close = open + (svg_find_mark(open + 1, "}") - open),
             *next = close + (*close != '\0');
        *open = *close = '\0';
        if (*css != '@') {
            add_rule(document, css,
                     (SvgEntry){.declarations = open + 1, .conditional = !always || depth > 0});
        }
        css = next;
    }
    return document->rules.count <= MOST_RULES;
}

// Part of a selector.
typedef struct CssPiece {
    const char *text;
    size_t length;
} CssPiece;

static bool is_piece(CssPiece piece, const char *text) {
    return text && strncmp(text, piece.text, piece.length) == 0 && !text[piece.length];
}

static bool is_listed(CssPiece word, const char *list, size_t *work) {
    while (list && *(list += strspn(list, SVG_SPACES))) {
        const size_t length = strcspn(list, SVG_SPACES);
        *work += length;
        if (length == word.length && strncmp(list, word.text, length) == 0) {
            return true;
        }
        list += length;
    }
    return false;
}

// `test` is what stands between the brackets.
static SvgMatch match_attribute(CssPiece test, const SvgElement *element, size_t *work) {
    const CssPiece name = {test.text, strcspn(test.text, "]=~|^$*" SVG_SPACES)};
    const char *value = NULL, *sign = name.text + name.length;
    for (const char **pair = element->attributes; *pair; pair += 2) {
        value = is_piece(name, pair[0]) ? pair[1] : value;
        *work += 1;
    }
    if (name.length == test.length) {
        return value ? MATCH_YES : MATCH_NO;
    }
    if (sign[0] != '=' && strncmp(sign, "~=", 2) != 0) {
        return MATCH_UNKNOWN;
    }
    CssPiece wanted = {sign + (sign[0] == '=' ? 1 : 2), 0};
    const bool quoted = *wanted.text == '"' || *wanted.text == '\'';
    wanted.text += quoted;
    wanted.length = strcspn(wanted.text, quoted ? "\"'" : "]" SVG_SPACES);
    if (wanted.text + wanted.length + quoted != test.text + test.length) {
        return MATCH_UNKNOWN;
    }
    return (sign[0] == '=' ? is_piece(wanted, value) : is_listed(wanted, value, work)) ? MATCH_YES
                                                                                       : MATCH_NO;
}

static SvgMatch match_pseudo_class(CssPiece name, const SvgElement *element, size_t *work) {
    if (!is_listed(name, "root first-child last-child hover focus active target visited", work)) {
        return MATCH_UNKNOWN;
    }
    return (is_piece(name, "root") && !element->parent) ||
                   (is_piece(name, "first-child") && !element->previous) ||
                   (is_piece(name, "last-child") && !element->next)
               ? MATCH_YES
               : MATCH_NO;
}

static SvgMatch weaker(SvgMatch a, SvgMatch b) {
    return a < b ? a : b;
}

// The simple selectors that one element must all match, and how it is tied to the one before.
typedef struct CssCompound {
    CssPiece piece;
    char combinator;
    uint32_t specificity; // once it has been matched
} CssCompound;

static SvgMatch match_compound(CssCompound *compound, const SvgElement *element, size_t *work) {
    const char *at = compound->piece.text, *end = at + compound->piece.length;
    *work += compound->piece.length + 4;
    if (memchr(at, '\\', compound->piece.length) || memchr(at, '|', compound->piece.length)) {
        return MATCH_UNKNOWN;
    }
    SvgMatch match = MATCH_YES;
    compound->specificity = 0;
    while (at < end && match != MATCH_NO && *work < SVG_MOST_WORK) {
        const char sign = (char)(strchr(".#[:", *at) ? *at++ : '\0');
        const CssPiece name = {at, (size_t)(svg_find_mark(at, sign == '[' ? "]" : NAME_ENDS) - at)};
        at += name.length + (sign == '[' && at[name.length]);
        const bool any = !sign && is_piece(name, "*");
        if (sign == '[' || sign == ':') {
            match = weaker(match, sign == '[' ? match_attribute(name, element, work)
                                              : match_pseudo_class(name, element, work));
        } else if (sign == '.'   ? !is_listed(name, svg_attribute(element, "class"), work)
                   : sign == '#' ? !is_piece(name, svg_attribute(element, "id"))
                                 : !any && !is_piece(name, element->name)) {
            match = MATCH_NO;
        }
        compound->specificity += sign == '#' ? ID_WEIGHT
                                 : sign      ? CLASS_WEIGHT
                                 : any       ? 0
                                             : NAME_WEIGHT;
    }
    return match;
}

// From the last compound back to the first.
static SvgMatch match_chain(CssCompound *chain, size_t last, const SvgElement *element,
                            size_t *work) {
    const SvgMatch own = match_compound(&chain[last], element, work);
    if (own == MATCH_NO || last == 0) {
        return own;
    }
    const char combinator = chain[last].combinator;
    const bool sideways = combinator == '+' || combinator == '~';
    SvgMatch rest = MATCH_NO;
    do {
        element = sideways ? element->previous : element->parent;
        const SvgMatch match = element ? match_chain(chain, last - 1, element, work) : MATCH_NO;
        rest = match > rest ? match : rest;
    } while (element && rest != MATCH_YES && combinator != '>' && combinator != '+' &&
             *work < SVG_MOST_WORK);
    return weaker(own, rest);
}

SvgMatch svg_match(const char *selector, const SvgElement *element, uint32_t *specificity,
                   size_t *work) {
    CssCompound chain[MOST_COMPOUNDS];
    size_t count = 0;
    *work += strlen(selector);
    for (const char *at = selector; *at; count++) {
        if (count == MOST_COMPOUNDS) {
            return MATCH_UNKNOWN;
        }
        const char combinator = at[strspn(at, SVG_SPACES)];
        at += strspn(at, COMBINATORS);
        const char *end = svg_find_mark(at, COMBINATORS);
        chain[count] = (CssCompound){{at, (size_t)(end - at)}, combinator, 0};
        at = end;
    }
    const SvgMatch match = count > 0 ? match_chain(chain, count - 1, element, work) : MATCH_NO;
    *specificity = 0;
    for (size_t i = 0; i < count; i++) {
        *specificity += chain[i].specificity;
    }
    return match;
}
