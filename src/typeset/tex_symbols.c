#include "typeset/tex_symbols.h"

#include <string.h>

typedef struct Symbol {
    const char *name;
    uint32_t code;
} Symbol;

// clang-format off
static const Symbol ORDINARY[] = {
    {"alpha", 0x3b1}, {"beta", 0x3b2}, {"gamma", 0x3b3}, {"delta", 0x3b4}, {"epsilon", 0x3f5},
    {"varepsilon", 0x3b5}, {"zeta", 0x3b6}, {"eta", 0x3b7}, {"theta", 0x3b8}, {"vartheta", 0x3d1},
    {"iota", 0x3b9}, {"kappa", 0x3ba}, {"lambda", 0x3bb}, {"mu", 0x3bc}, {"nu", 0x3bd},
    {"xi", 0x3be}, {"pi", 0x3c0}, {"rho", 0x3c1}, {"varrho", 0x3f1}, {"sigma", 0x3c3},
    {"tau", 0x3c4}, {"upsilon", 0x3c5}, {"phi", 0x3d5}, {"varphi", 0x3c6}, {"chi", 0x3c7},
    {"psi", 0x3c8}, {"omega", 0x3c9}, {"Gamma", 0x393}, {"Delta", 0x394}, {"Theta", 0x398},
    {"Lambda", 0x39b}, {"Xi", 0x39e}, {"Pi", 0x3a0}, {"Sigma", 0x3a3}, {"Upsilon", 0x3a5},
    {"Phi", 0x3a6}, {"Psi", 0x3a8}, {"Omega", 0x3a9}, {"infty", 0x221e}, {"partial", 0x2202},
    {"nabla", 0x2207}, {"ell", 0x2113}, {"hbar", 0x210f}, {"degree", 0xb0}, {"prime", 0x2032},
    {"angle", 0x2220}, {"ldots", 0x2026}, {"dots", 0x2026}, {"cdots", 0x22ef}, {"%", '%'},
    {"$", '$'}, {"&", '&'}, {"#", '#'}, {"_", '_'}, {"|", 0x2016}};
static const Symbol BINARY[] = {
    {"+", '+'}, {"-", 0x2212}, {"*", 0x2217}, {"pm", 0xb1}, {"mp", 0x2213}, {"times", 0xd7},
    {"div", 0xf7}, {"cdot", 0x22c5}, {"circ", 0x2218}};
static const Symbol RELATIONS[] = {
    {"=", '='}, {"<", '<'}, {">", '>'}, {":", ':'}, {"le", 0x2264}, {"leq", 0x2264}, {"ge", 0x2265},
    {"geq", 0x2265}, {"ne", 0x2260}, {"neq", 0x2260}, {"approx", 0x2248}, {"sim", 0x223c},
    {"simeq", 0x2243}, {"equiv", 0x2261}, {"propto", 0x221d}, {"ll", 0x226a}, {"gg", 0x226b},
    {"in", 0x2208}, {"to", 0x2192}, {"rightarrow", 0x2192}, {"leftarrow", 0x2190},
    {"Rightarrow", 0x21d2}, {"Leftrightarrow", 0x21d4}};
static const Symbol OPENING[] = {
    {"(", '('}, {"[", '['}, {"{", '{'}, {"langle", 0x27e8}, {"lfloor", 0x230a}, {"lceil", 0x2308}};
static const Symbol CLOSING[] = {
    {")", ')'}, {"]", ']'}, {"}", '}'}, {"rangle", 0x27e9}, {"rfloor", 0x230b}, {"rceil", 0x2309}};
static const Symbol OPERATORS[] = {{"sum", 0x2211}, {"prod", 0x220f}, {"int", 0x222b}};
static const Symbol ACCENTS[] = {
    {"hat", 0x302}, {"tilde", 0x303}, {"bar", 0x304}, {"dot", 0x307}, {"ddot", 0x308},
    {"vec", 0x20d7}};
// Here the code says whether it takes limits.
static const Symbol FUNCTIONS[] = {
    {"sin", 0}, {"cos", 0}, {"tan", 0}, {"cot", 0}, {"arcsin", 0}, {"arccos", 0}, {"arctan", 0},
    {"sinh", 0}, {"cosh", 0}, {"tanh", 0}, {"exp", 0}, {"ln", 0}, {"log", 0}, {"min", 1},
    {"max", 1}, {"lim", 1}};
// And here it is the width in eighteenths of an em, plus 3.
static const Symbol SPACES[] = {
    {"!", 0}, {",", 6}, {":", 7}, {";", 8}, {" ", 9}, {"quad", 21}, {"qquad", 39}};
// clang-format on

typedef struct Family {
    const Symbol *symbols;
    size_t count;
    TexKind kind;
    TexRole role;
} Family;

#define FAMILY(symbols, kind, role)                                                                \
    { (symbols), COUNT_OF(symbols), (kind), (role) }

// The spaces come first, since \: is one and : is not.
static const Family FAMILIES[] = {
    FAMILY(SPACES, TEX_SPACE, TEX_ORDINARY),     FAMILY(ORDINARY, TEX_SYMBOL, TEX_ORDINARY),
    FAMILY(BINARY, TEX_SYMBOL, TEX_BINARY),      FAMILY(RELATIONS, TEX_SYMBOL, TEX_RELATION),
    FAMILY(OPENING, TEX_SYMBOL, TEX_OPENING),    FAMILY(CLOSING, TEX_SYMBOL, TEX_CLOSING),
    FAMILY(OPERATORS, TEX_SYMBOL, TEX_OPERATOR), FAMILY(ACCENTS, TEX_ACCENT, TEX_ORDINARY),
    FAMILY(FUNCTIONS, TEX_NAME, TEX_OPERATOR),
};

// Variables lean; as in TeX, Greek capitals do not.
static bool is_variable(uint32_t code) {
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
           (code >= 0x3b1 && code <= 0x3f5) || code == 0x2202;
}

static TexNode node_of(const Family *family, const Symbol *symbol) {
    return (TexNode){.kind = family->kind,
                     .role = family->role,
                     .code = symbol->code,
                     .style = {.italic = is_variable(symbol->code)},
                     .limits = family->role == TEX_OPERATOR && symbol->code != 0 &&
                               symbol->code != 0x222b,
                     .width = ((double)symbol->code - 3) / 18,
                     .text = symbol->name};
}

bool tex_symbol_named(const char *name, TexNode *node) {
    for (size_t f = 0; f < COUNT_OF(FAMILIES); f++) {
        for (size_t i = 0; i < FAMILIES[f].count; i++) {
            if (strcmp(FAMILIES[f].symbols[i].name, name) == 0) {
                *node = node_of(&FAMILIES[f], &FAMILIES[f].symbols[i]);
                return true;
            }
        }
    }
    return false;
}

void tex_symbol_suggest(Suggestion *suggestion) {
    for (size_t f = 0; f < COUNT_OF(FAMILIES); f++) {
        for (size_t i = 0; i < FAMILIES[f].count; i++) {
            suggestion_offer(suggestion, FAMILIES[f].symbols[i].name);
        }
    }
}

TexNode tex_symbol_typed(uint32_t code) {
    code = code == '-' ? 0x2212 : code == '*' ? 0x2217 : code == '\'' ? 0x2032 : code;
    for (size_t f = 0; f < COUNT_OF(FAMILIES); f++) {
        for (size_t i = 0; i < FAMILIES[f].count && FAMILIES[f].kind == TEX_SYMBOL; i++) {
            if (FAMILIES[f].symbols[i].code == code) {
                return node_of(&FAMILIES[f], &FAMILIES[f].symbols[i]);
            }
        }
    }
    return (TexNode){.kind = TEX_SYMBOL,
                     .role = code == ',' || code == ';' ? TEX_PUNCTUATION : TEX_ORDINARY,
                     .code = code,
                     .style = {.italic = is_variable(code)}};
}

// Unicode's Mathematical Alphanumeric Symbols: a bold, an italic and a bold italic alphabet in a
// row.
uint32_t tex_symbol_styled(uint32_t code, FontStyle style) {
    static const uint32_t GREEK_EXTRAS[] = {0x2202, 0x3f5, 0x3d1, 0x3f0, 0x3d5, 0x3f1, 0x3d6};
    if (!style.bold && !style.italic) {
        return code;
    }
    const uint32_t alphabet = style.italic ? 1U + style.bold : 0;
    const uint32_t latin = 0x1d400 + 52 * alphabet, greek = 0x1d6a8 + 58 * alphabet;
    if (code == 'h' && alphabet == 1) {
        return 0x210e; // Planck's constant had the place first
    }
    if (code >= 'A' && code <= 'Z') {
        return latin + code - 'A';
    }
    if (code >= 'a' && code <= 'z') {
        return latin + 26 + code - 'a';
    }
    if (code >= 0x391 && code <= 0x3a9) {
        return greek + code - 0x391;
    }
    if (code >= 0x3b1 && code <= 0x3c9) {
        return greek + 26 + code - 0x3b1;
    }
    for (uint32_t i = 0; i < COUNT_OF(GREEK_EXTRAS); i++) {
        if (code == GREEK_EXTRAS[i]) {
            return greek + 51 + i;
        }
    }
    return code >= '0' && code <= '9' && style.bold ? 0x1d7ce + code - '0' : code;
}
