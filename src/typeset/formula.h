// Lays a formula out by TeX's rules, with the measures in the font's MATH table.
#pragma once

#include "typeset/paragraph.h"

// Sets the words of a \text{...}.
typedef Lettering WordSetter(Markup markup, const Setting *setting);

// Its height and depth are those of its ink.
Lettering formula_set(const Piece *piece, double size, const Setting *setting, WordSetter *words);
