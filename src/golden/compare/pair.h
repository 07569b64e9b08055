// Compares two PNG or APNG files: every frame, at full depth, and their timing.
#pragma once

#include "base/error.h"
#include "base/pool.h"
#include "golden/report/verdict.h"

typedef struct Pair {
    const char *paths[2]; // the expected and the actual; one may be NULL
    Error errors[2];      // why each could not be read, if it could not
    Picture shown[2];     // straight: the first frame that failed, or all zeros
    bool animated;        // either is
} Pair;

// Sets the verdict's kind, difference and reason, unless a file cannot be read. With one path,
// it only reads that file and shows it. The pool, which may be NULL, reads both at once.
bool pair_compare(Pair *pair, Tolerance tolerance, Pool *pool, Verdict *verdict);
void pair_free(Pair *pair);
