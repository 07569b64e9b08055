// Why a scene's goldens failed, as far as the hashes that were stored with them can tell.
#pragma once

#include "run/golden/trial.h"

// Adds to the notes of a case that trial_check() has judged.
void cause_explain(const Trial *trial, Case *test);
