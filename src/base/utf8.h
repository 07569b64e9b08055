// Characters in UTF-8 text, by GLib, which HarfBuzz loads anyway.
#pragma once

#include <stdbool.h>

#include "base/text.h"

#define UTF8_INVALID UINT32_MAX

// The character that starts `text`, which ends in a NUL. `size` gets its bytes, at least 1.
uint32_t utf8_decode(const char *text, size_t *size);
void utf8_append(Text *text, uint32_t code);
// The superscript form of '0' to '9'.
uint32_t utf8_raised_digit(char digit);
