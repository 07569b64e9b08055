// What changed since a scene's goldens were stored, as far as the hashes beside them can tell.
#pragma once

#include "golden/goldens.h"

// Adds to the notes of a case that goldens_check() has compared. One that passed gets a note only
// if its state or its fonts changed.
void cause_explain(const GoldenSet *set);
