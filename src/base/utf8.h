// Characters in UTF-8 text.
#pragma once

#include <stdbool.h>

#include "base/text.h"

#define UTF8_INVALID UINT32_MAX

// The character that starts `text`, which ends in a NUL. `size` gets its bytes, at least 1.
uint32_t utf8_decode(const char *text, size_t *size);
void utf8_append(Text *text, uint32_t code);
// Whether two UTF-16 units are a surrogate pair, and which character they make.
bool utf16_join(uint32_t high, uint32_t low, uint32_t *code);
// The superscript form of '0' to '9'.
uint32_t utf8_raised_digit(char digit);
