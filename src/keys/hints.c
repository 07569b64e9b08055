#include "keys/hints.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";
static const char CURLY[] = "; curly quotes do not quote in YAML, so use straight ones (\")";
static const char COMMENT[] = "; a bare # starts a comment in YAML, so put the colour in quotes";

static const char *hint_for_character(uint32_t code) {
    if ((code >= 0x2018 && code <= 0x201e) || code == 0xab || code == 0xbb) {
        return CURLY;
    }
    if (code == 0xa0 || code == 0x202f || code == 0x3000 || code == 0x200b || code == 0xfeff) {
        return "; it holds a no-break, wide or invisible space, so retype it with plain ones";
    }
    if (code >= 0xff01 && code <= 0xff5e) {
        return "; it holds full-width characters, so retype it with plain ones";
    }
    return code >= 0x2010 && code <= 0x2015 ? "; it holds a typographic dash, so use a plain -"
                                            : NULL;
}

static bool starts_bare_color(const char *text) {
    if (text[0] != '#') {
        return false;
    }
    const size_t digits = strspn(text + 1, HEX_DIGITS);
    return (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
           !isalnum((uint8_t)text[digits + 1]);
}

static bool digits_meet_at_comma(const Node *before, const Node *after) {
    const size_t length = strlen(before->text);
    return length > 0 && isdigit((uint8_t)before->text[length - 1]) &&
           isdigit((uint8_t)after->text[0]) && !before->quoted && !after->quoted &&
           before->span.line == after->span.line &&
           before->span.column + before->span.width + 1 == after->span.column;
}

const char *hint_for_value(const Node *node) {
    static const char DECIMAL[] =
        "; write decimals with a point, as in 1.5, and no commas in a number";
    if (node->kind == NODE_EMPTY) {
        const char *rest = source_text_at(node->span);
        return starts_bare_color(rest + strspn(rest, " \t")) ? COMMENT : "";
    }
    for (size_t i = 1; node->kind == NODE_LIST && node->count > 2 && i < node->count; i++) {
        if (digits_meet_at_comma(node->items[i - 1], node->items[i])) {
            return DECIMAL;
        }
    }
    size_t size = 0;
    for (const char *text = node->text; *text; text += size) {
        const char *hint = hint_for_character(utf8_decode(text, &size));
        if (hint) {
            return hint;
        }
        if (isdigit((uint8_t)text[0]) && text[1] == ',' && isdigit((uint8_t)text[2]) &&
            !strchr(node->text, '(')) {
            return DECIMAL;
        }
        if (!node->quoted && text[0] == ':' && text[1] && text[1] != '/' && text[1] != '\\') {
            return "; YAML needs a space after a colon";
        }
    }
    return "";
}

// Skips quoted text and comments, where anything may stand.
static const char *hint_in_line(Span *span) {
    span->column = 0;
    span->width = 1;
    const char *line = source_text_at(*span);
    bool indenting = true;
    uint32_t quote = 0, before = ' ';
    for (size_t size = 0; *line && *line != '\n'; line += size, span->column++) {
        const uint32_t code = utf8_decode(line, &size);
        if (quote != 0) {
            quote = code == quote ? 0 : quote;
        } else if (code == '\t' && (indenting || before == '-')) {
            return "; YAML is indented with spaces, never with tabs";
        } else if (code == '#' && before == ' ') {
            return !indenting && starts_bare_color(line) ? COMMENT : NULL;
        } else if (code == '"' || code == '\'') {
            quote = code;
        } else if (hint_for_character(code)) {
            return hint_for_character(code);
        }
        indenting = indenting && code == ' ';
        before = code;
    }
    return NULL;
}

const char *hint_in_lines(Span *span, uint32_t first_line) {
    for (uint32_t back = 0; back + first_line <= span->line; back++) {
        Span place = {span->source, span->line - back, 0, 1};
        const char *hint = hint_in_line(&place);
        if (hint) {
            *span = place;
            return hint;
        }
    }
    return NULL;
}

const char *hint_in_earlier_lines(Span *span, uint32_t first_line) {
    for (Span place = {span->source, first_line, 0, 1}; place.line <= span->line; place.line++) {
        const char *line = source_text_at(place), *start = line + strspn(line, " \t");
        const char *colon = start + strcspn(start, ":\n");
        const char *hint = NULL;
        if (strncmp(start, "```", 3) == 0) {
            hint = "; remove the ``` lines, which belong to Markdown";
        } else if (strncmp(start, "//", 2) == 0 || strncmp(start, "/*", 2) == 0) {
            hint = "; a comment starts with #";
        } else if (*colon == ':' && (uint8_t)colon[1] >= 0x80) {
            hint = hint_for_character(utf8_decode(colon + 1, &(size_t){0}));
        }
        if (hint) {
            *span = (Span){place.source, place.line, (uint32_t)(start - line), UINT16_MAX};
            return hint;
        }
    }
    return NULL;
}

// No colour function has more arguments than fit in this many bytes.
static bool has_open_bracket(const Node *node) {
    return !node->quoted && node->weight < 80 && strchr(node->text, '(') &&
           !strchr(node->text, ')');
}

static const Node *joined(Arena *arena, const Node *before, const Node *after) {
    Span span = before->span;
    if (span.line == after->span.line) {
        span.width = after->span.column + after->span.width - span.column;
    }
    return node_scalar(arena, span, arena_format(arena, "%s,%s", before->text, after->text));
}

static void join_in_list(Arena *arena, Nodes *list) {
    const Node **items = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept > 0 && items[i]->kind == NODE_SCALAR && has_open_bracket(items[kept - 1])) {
            items[kept - 1] = joined(arena, items[kept - 1], items[i]);
        } else {
            items[kept++] = items[i];
        }
    }
    list->count = kept;
}

// The piece after a comma looks like a key with no value, and so does the piece before one in a
// key.
static void join_in_map(Arena *arena, Nodes *map) {
    const Node **items = map->items;
    size_t kept = 0;
    for (size_t i = 0; i < map->count; i += 2) {
        const Node *key = items[i], *value = items[i + 1];
        const bool bare = value->kind == NODE_EMPTY, short_key = key->weight < 80;
        if (bare && kept > 0 && items[kept - 1]->weight < 80 &&
            (has_open_bracket(items[kept - 1]) || digits_meet_at_comma(items[kept - 1], key))) {
            items[kept - 1] = joined(arena, items[kept - 1], key);
        } else if (bare && short_key && i + 2 < map->count &&
                   digits_meet_at_comma(key, items[i + 2])) {
            items[i + 2] = joined(arena, key, items[i + 2]);
        } else {
            items[kept++] = key;
            items[kept++] = value;
        }
    }
    map->count = kept;
}

void hints_join_commas(Arena *arena, NodeKind kind, Nodes *items) {
    (kind == NODE_MAP ? join_in_map : join_in_list)(arena, items);
}
