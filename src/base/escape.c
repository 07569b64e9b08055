#include "base/escape.h"

#include <stdbool.h>
#include <string.h>

void escape_json(Text *out, const char *utf8) {
    text_append(out, "\"", 1);
    for (const char *next = utf8; *next; next++) {
        if ((uint8_t)*next < ' ') {
            text_format(out, "\\u%04x", (uint8_t)*next);
            continue;
        }
        if (*next == '"' || *next == '\\') {
            text_append(out, "\\", 1);
        }
        text_append(out, next, 1);
    }
    text_append(out, "\"", 1);
}

void escape_csv(Text *out, const char *utf8) {
    const char *start = utf8 + strspn(utf8, " \t\r\n");
    const bool formula = *start && strchr("=+-@", *start);
    const bool number = *start >= '0' && *start <= '9' && !start[strspn(start, "0123456789.eE")];
    // Where the decimal sign is a comma, spreadsheets split at semicolons.
    const size_t quotes = strpbrk(utf8, "\",;\t\r\n") ? 1 : 0;
    text_append(out, "\"", quotes);
    text_append(out, "'", formula || number ? 1 : 0);
    for (const char *next = utf8; *next; next++) {
        text_append(out, "\"", *next == '"' ? 1 : 0);
        text_append(out, next, 1);
    }
    text_append(out, "\"", quotes);
}
