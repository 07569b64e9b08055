#include "typeset/tex.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"
#include "keys/css_color.h"
#include "typeset/tex_symbols.h"

enum { MOST_DEPTH = 48, LONGEST_COMMAND = 24 };

typedef struct TexParser {
    const TextReader *reader;
    const char *at;
    uint32_t depth;
    bool styled; // by \mathrm and its kin, with `style`
    FontStyle style;
    Ink ink;
} TexParser;

static TexNode *parse_atom(TexParser *parser);
static bool parse_list(TexParser *parser, TexNode *owner);

static TexNode *fail(const TexParser *parser, const char *message) {
    error_set(parser->reader->error, ERROR_INPUT, "%s", message);
    return NULL;
}

static TexNode *keep(const TexParser *parser, TexNode node) {
    node.ink = parser->ink;
    node.style = parser->styled && node.kind == TEX_SYMBOL ? parser->style : node.style;
    return arena_copy(parser->reader->arena, &node, 1, sizeof node);
}

static void skip_spaces(TexParser *parser) {
    parser->at += strspn(parser->at, " \n");
}

static bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

static bool at_right(const TexParser *parser) {
    return strncmp(parser->at, "\\right", 6) == 0 && !is_letter(parser->at[6]);
}

// Braces mostly group. They hold a live value if a dot leads to a name, or a colon to a format.
static size_t value_length(const char *inside) {
    const size_t length = strcspn(inside, "{}\\");
    bool live = false;
    for (size_t i = 1; i < length; i++) {
        const char next = inside[i + 1];
        live = live ||
               (inside[i] == '.' && is_letter(next) && inside[i - 1] != ' ' &&
                (is_letter(inside[i + 2]) || next == 'x' || next == 'y')) ||
               (inside[i] == ':' && (next == '.' || next == '+' || next == ','));
    }
    return live && inside[length] == '}' ? length : 0;
}

static TexNode *parse_group(TexParser *parser) {
    const TextReader *reader = parser->reader;
    const size_t length = value_length(++parser->at);
    if (length > 0) {
        TexNode *value = keep(parser, (TexNode){.kind = TEX_VALUE});
        const char *source = arena_format(reader->arena, "%.*s", (int32_t)length, parser->at);
        parser->at += length + 1;
        return reader->read_value(reader->context, source, &value->code, reader->error) ? value
                                                                                        : NULL;
    }
    TexNode *group = keep(parser, (TexNode){.kind = TEX_GROUP});
    if (!parse_list(parser, group)) {
        return NULL;
    }
    if (*parser->at != '}') {
        return fail(parser, "a { in this formula is never closed");
    }
    parser->at++;
    return group;
}

static TexNode *parse_argument(TexParser *parser, const char *of) {
    skip_spaces(parser);
    if (strchr("}^_", *parser->at) || at_right(parser)) {
        return fail(parser, arena_format(parser->reader->arena,
                                         "something must follow %s in this formula", of));
    }
    return parse_atom(parser);
}

// What stands between braces, as it is.
static const char *parse_verbatim(TexParser *parser, const char *of) {
    skip_spaces(parser);
    const size_t length = *parser->at == '{' ? strcspn(parser->at + 1, "{}\\") : 0;
    if (*parser->at != '{' || parser->at[1 + length] != '}') {
        fail(parser, arena_format(parser->reader->arena, "%s takes plain words in braces", of));
        return NULL;
    }
    parser->at += length + 2;
    return arena_format(parser->reader->arena, "%.*s", (int32_t)length, parser->at - length - 1);
}

static TexNode *parse_fraction(TexParser *parser, const char *command) {
    TexNode *node = keep(parser, (TexNode){.kind = command[1] == 'b' ? TEX_BINOMIAL : TEX_FRACTION,
                                           .small = command[1] == 't'});
    node->over = parse_argument(parser, command);
    node->under = node->over ? parse_argument(parser, command) : NULL;
    return node->under ? node : NULL;
}

static TexNode *parse_root(TexParser *parser, const char *command) {
    TexNode *node = keep(parser, (TexNode){.kind = TEX_ROOT});
    skip_spaces(parser);
    if (*parser->at == '[') {
        const size_t length = strcspn(parser->at + 1, "[]");
        if (parser->at[1 + length] != ']') {
            return fail(parser, "the [ after \\sqrt is never closed");
        }
        TexParser inner = *parser;
        inner.at = arena_format(parser->reader->arena, "{%.*s}", (int32_t)length, parser->at + 1);
        parser->at += length + 2;
        node->over = parse_atom(&inner);
        if (!node->over || *inner.at) {
            return node->over ? fail(parser, "a } in this formula closes nothing") : NULL;
        }
    }
    node->body = parse_argument(parser, command);
    return node->body ? node : NULL;
}

static bool parse_delimiter(TexParser *parser, const char *of, uint32_t *code) {
    const TexNode *node = parse_argument(parser, of);
    if (!node) {
        return false;
    }
    *code = node->code == '.' ? 0 : node->code;
    return (node->kind == TEX_SYMBOL && (node->role == TEX_OPENING || node->role == TEX_CLOSING ||
                                         *code == 0 || *code == '|' || *code == 0x2016)) ||
           fail(parser,
                arena_format(parser->reader->arena, "a bracket, a | or a dot must follow %s", of));
}

static TexNode *parse_fence(TexParser *parser, const char *command) {
    TexNode *node = keep(parser, (TexNode){.kind = TEX_FENCE});
    if (!parse_delimiter(parser, command, &node->code) || !parse_list(parser, node)) {
        return NULL;
    }
    if (!at_right(parser)) {
        return fail(parser, "a \\left in this formula has no \\right");
    }
    parser->at += strlen("\\right");
    return parse_delimiter(parser, "\\right", &node->closing) ? node : NULL;
}

static TexNode *parse_words(TexParser *parser, const char *command) {
    const bool name = command[1] == 'o';
    const char *text = parse_verbatim(parser, command);
    const FontStyle style = {strstr(command, "bf") != NULL, strstr(command, "it") != NULL};
    return text ? keep(parser, (TexNode){.kind = name ? TEX_NAME : TEX_WORDS,
                                         .role = name ? TEX_OPERATOR : TEX_ORDINARY,
                                         .style = style,
                                         .text = text})
                : NULL;
}

static TexNode *parse_styled(TexParser *parser, const char *command) {
    TexParser inner = *parser;
    inner.styled = true;
    inner.style = (FontStyle){strstr(command, "bf") != NULL, strstr(command, "it") != NULL};
    TexNode *node = parse_argument(&inner, command);
    parser->at = inner.at;
    return node;
}

static TexNode *parse_colored(TexParser *parser, const char *command) {
    const char *name = parse_verbatim(parser, command);
    TexParser inner = *parser;
    inner.ink.given = true;
    if (!name || !css_color_parse(name, &inner.ink.color)) {
        return name ? fail(parser,
                           arena_format(parser->reader->arena, "there is no colour '%.80s'", name))
                    : NULL;
    }
    TexNode *node = parse_argument(&inner, command);
    parser->at = inner.at;
    return node;
}

static TexNode *parse_overline(TexParser *parser, const char *command) {
    const TexNode *body = parse_argument(parser, command);
    return body ? keep(parser, (TexNode){.kind = TEX_OVERLINE, .body = body}) : NULL;
}

static const struct {
    const char *name;
    TexNode *(*parse)(TexParser *parser, const char *command);
} COMMANDS[] = {
    {"frac", parse_fraction},      {"dfrac", parse_fraction},    {"tfrac", parse_fraction},
    {"binom", parse_fraction},     {"sqrt", parse_root},         {"left", parse_fence},
    {"text", parse_words},         {"textbf", parse_words},      {"textit", parse_words},
    {"operatorname", parse_words}, {"mathrm", parse_styled},     {"mathbf", parse_styled},
    {"mathit", parse_styled},      {"textcolor", parse_colored}, {"overline", parse_overline},
};

static TexNode *parse_command(TexParser *parser) {
    Arena *arena = parser->reader->arena;
    size_t length = 0;
    while (length < LONGEST_COMMAND && is_letter(parser->at[1 + length])) {
        length++;
    }
    if (length == 0 && parser->at[1]) {
        utf8_decode(parser->at + 1, &length);
    }
    const char *command = arena_format(arena, "%.*s", (int32_t)length + 1, parser->at);
    parser->at += length + 1;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i].name, command + 1) == 0) {
            return COMMANDS[i].parse(parser, command);
        }
    }
    TexNode symbol;
    if (tex_symbol_named(command + 1, &symbol)) {
        symbol.body = symbol.kind == TEX_ACCENT ? parse_argument(parser, command) : NULL;
        return symbol.kind != TEX_ACCENT || symbol.body ? keep(parser, symbol) : NULL;
    }
    Suggestion suggestion = {.word = command + 1};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    tex_symbol_suggest(&suggestion);
    suggestion.best =
        suggestion.best && length > 1 ? arena_format(arena, "\\%s", suggestion.best) : NULL;
    return fail(parser, arena_format(arena, "formulas have no command '%s'%s", command,
                                     suggestion_text(arena, &suggestion)));
}

static TexNode *parse_character(TexParser *parser) {
    size_t size = 0;
    const uint32_t code = utf8_decode(parser->at, &size);
    parser->at += size;
    if (code == '&') {
        return fail(parser, "formulas have no tables; write \\& for the sign");
    }
    TexNode node = tex_symbol_typed(code);
    if (code == '~') {
        tex_symbol_named(" ", &node);
    }
    return keep(parser, node);
}

static TexNode *parse_atom(TexParser *parser) {
    if (++parser->depth > MOST_DEPTH) {
        return fail(parser, "this formula is past the limit of 48 levels of nesting");
    }
    TexNode *node = *parser->at == '{'    ? parse_group(parser)
                    : *parser->at == '\\' ? parse_command(parser)
                                          : parse_character(parser);
    parser->depth--;
    return node;
}

static bool is_ring(const TexNode *node) {
    node = node->kind == TEX_GROUP && node->body && !node->body->next ? node->body : node;
    return node->kind == TEX_SYMBOL && node->code == 0x2218;
}

// An atom with its scripts. The ring of 45^\circ becomes the sign for degrees.
static TexNode *parse_scripted(TexParser *parser) {
    TexNode scripts = {.kind = TEX_SCRIPTS};
    TexNode *body =
        strchr("^_", *parser->at) ? keep(parser, (TexNode){.kind = TEX_GROUP}) : parse_atom(parser);
    for (skip_spaces(parser); body && (*parser->at == '^' || *parser->at == '_');
         skip_spaces(parser)) {
        const bool over = *parser->at++ == '^';
        const TexNode **script = over ? &scripts.over : &scripts.under;
        if (*script) {
            return fail(parser, "two scripts follow each other in this formula; add braces");
        }
        *script = parse_argument(parser, over ? "^" : "_");
        body = *script ? body : NULL;
    }
    if (!body || (!scripts.over && !scripts.under)) {
        return body;
    }
    scripts.body = body;
    scripts.role = body->role;
    if (scripts.over && !scripts.under && is_ring(scripts.over)) {
        body->next = keep(parser, tex_symbol_typed(0xb0));
        return keep(parser, (TexNode){.kind = TEX_GROUP, .body = body});
    }
    return keep(parser, scripts);
}

// Up to a }, a \right or the end.
static bool parse_list(TexParser *parser, TexNode *owner) {
    const TexNode **link = &owner->body;
    for (skip_spaces(parser); *parser->at && *parser->at != '}' && !at_right(parser);) {
        TexNode *node = parse_scripted(parser);
        if (!node) {
            return false;
        }
        *link = node;
        link = &node->next;
    }
    return true;
}

const TexNode *tex_parse(const TextReader *reader, const char *source) {
    TexParser parser = {.reader = reader, .at = source};
    for (const char *at = source; *at; at++) {
        // What is left of \nu, \ne and \nabla after YAML has taken \n.
        const bool mangled = *at == '\n' && at[1] && strchr("uea", at[1]);
        if (mangled || (*at != '\n' && iscntrl((uint8_t)*at))) {
            return fail(&parser, "between double quotes YAML takes \\frac, \\theta and the like "
                                 "for its own escapes; put this text in single quotes");
        }
    }
    TexNode *formula = keep(&parser, (TexNode){.kind = TEX_GROUP});
    if (!parse_list(&parser, formula)) {
        return NULL;
    }
    if (*parser.at) {
        return fail(&parser, *parser.at == '}' ? "a } in this formula closes nothing"
                                               : "a \\right in this formula has no \\left");
    }
    return formula;
}
