// A string that grows.
#pragma once

#include <stdarg.h>

#include "base/memory.h"

// All zeros is empty. After any append, `items` ends in a NUL that `count` leaves out.
typedef ARRAY(char) Text;
typedef ARRAY(const char *) Words;

void text_append(Text *text, const char *bytes, size_t count);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
