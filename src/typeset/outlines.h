// The outlines of text, as straight pieces.
#pragma once

#include "geom/contour.h"
#include "typeset/lettering.h"

// Appends loops in ems, to be filled by the non-zero rule. They may overlap.
void lettering_outlines(const Lettering *lettering, Loops *out);
