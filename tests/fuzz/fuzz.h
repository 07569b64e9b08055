// What the libFuzzer targets share.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

#define REQUIRE(condition) ((condition) ? (void)0 : (fputs(#condition "\n", stderr), abort()))

// With a NUL after it, in a block of its exact size. Free it with mem_free.
static inline char *fuzz_text(const uint8_t *bytes, size_t count) {
    return mem_format("%.*s", (int)count, count > 0 ? (const char *)bytes : "");
}
