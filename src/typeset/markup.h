// Text as a scene writes it: **bold**, *italic*, ^{raised}, _{lowered}, [coloured](gold), $TeX$ and
// {live values}.
#pragma once

#include "typeset/tex.h"

typedef enum PieceKind { PIECE_WORDS, PIECE_VALUE, PIECE_FORMULA } PieceKind;

typedef struct Piece {
    PieceKind kind;
    const char *text;
    uint32_t value;
    const TexNode *formula;
    FontStyle style;
    int32_t rise; // 1 for a superscript, -1 for a subscript
    Ink ink;
} Piece;

typedef struct Markup {
    const Piece *pieces;
    size_t count;
} Markup;

// `style` is that of text with no marks.
bool markup_parse(const TextReader *reader, const char *source, FontStyle style, Markup *markup);
// Without styles. It must have no live value.
void markup_plain(Markup markup, Text *out);

typedef void CharacterVisitor(void *context, FontStyle style, Letter letter);
// Calls `visit` for each character that needs a glyph from the typeface.
void markup_characters(Markup markup, CharacterVisitor *visit, void *context);
