// Reads text: its marks, its live values, and the fonts that it needs.
#pragma once

#include "scene/read/annotation/expression.h"

extern const KeyType KEY_WORDING; // const Node *, for wording_read()

typedef struct FontSpec {
    const Node *font;
    bool bold, italic;
} FontSpec;

extern const KeyTable FONT_KEYS;

// What the texts of one object share.
typedef struct Writing {
    Typeface *typeface;
    FontStyle style;
    Scope scope;
    bool still;  // it may hold no live value
    bool unseen; // it is never drawn, and so needs no font
} Writing;

bool writing_start(Loader *loader, const FontSpec *spec, Writing *writing);
// No node is no text. It warns of characters that no font has.
bool wording_read(Loader *loader, const Node *node, Writing *writing, Wording *wording);
// `words` has no live value, and lasts as long as the scene.
Wording wording_of_words(Loader *loader, Span span, Markup words, Writing *writing);
// Words that stand as they are.
Wording wording_plain(Loader *loader, Span span, const char *text, Writing *writing);
// The digits that suit a measure, in its own unit.
NumberFormat wording_usual_format(const Loader *loader, const Measure *measure);
