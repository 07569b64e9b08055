// What shuts a vessel's mouth: a cork, or on a pot with a spout, a lid's flange, dome and knob.
#pragma once

#include "draw/shape/shaper.h"

typedef struct CorkPieces {
    CorkShape pieces[3];
    size_t count;
    double reach; // beyond the glass
} CorkPieces;

// `ware` is the colour of an opaque vessel, which its lid takes; else NULL.
CorkPieces cork_pieces(const Shaper *shaper, uint32_t index, const Color *ware);
