// Formulas in a subset of TeX's notation, read into a tree.
#pragma once

#include "base/text.h"
#include "typeset/lettering.h"

// What the readers of text and of formulas share.
typedef struct TextReader {
    Arena *arena;
    Error *error;
    // Takes what stands between the braces of a live value, and gives it a number.
    bool (*read_value)(void *context, const char *source, uint32_t *value, Error *error);
    void *context;
} TextReader;

// TeX's classes of atom, which decide the space between neighbours.
typedef enum TexRole {
    TEX_ORDINARY,
    TEX_OPERATOR,
    TEX_BINARY,
    TEX_RELATION,
    TEX_OPENING,
    TEX_CLOSING,
    TEX_PUNCTUATION,
} TexRole;

typedef enum TexKind {
    TEX_SYMBOL,   // `code`
    TEX_NAME,     // `text`, upright, as in sin
    TEX_WORDS,    // `text`, in the typeface of the text around
    TEX_VALUE,    // the live value numbered `code`
    TEX_SPACE,    // `width`
    TEX_GROUP,    // the list from `body`
    TEX_FRACTION, // `over` and `under`
    TEX_BINOMIAL, // the same
    TEX_ROOT,     // of `body`, with `over` as its degree
    TEX_SCRIPTS,  // `body`, with `over` and `under`; any may be missing
    TEX_FENCE,    // the list from `body`, between `code` and `closing`, which may be 0
    TEX_ACCENT,   // `code` over `body`
    TEX_OVERLINE, // over `body`
} TexKind;

typedef struct TexNode TexNode;
struct TexNode {
    TexKind kind;
    TexRole role;
    uint32_t code, closing;
    FontStyle style; // of a symbol or of words
    bool limits;     // an operator's scripts go over and under it
    bool small;      // a fraction that is set as in running text
    double width;    // ems
    const char *text;
    Ink ink;
    const TexNode *body, *over, *under, *next;
};

// Returns NULL after setting the reader's error.
const TexNode *tex_parse(const TextReader *reader, const char *source);
// The formula on one line of ordinary characters, as in v = √(2gh). It must have no live value.
void tex_plain(const TexNode *formula, Text *out);
