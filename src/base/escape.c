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

static bool starts_formula(const char *text) {
    const char first = text[strspn(text, " \t\r\n\"")];
    return first && strchr("=+-@", first);
}

void escape_csv(Text *out, const char *utf8) {
    const char *start = utf8 + strspn(utf8, " \t\r\n");
    const bool number = *start >= '0' && *start <= '9' && !start[strspn(start, "0123456789.eE")];
    const size_t quotes = strpbrk(utf8, "\",;\t\r\n") ? 1 : 0;
    text_append(out, "\"", quotes);
    text_append(out, "'", starts_formula(utf8) || number ? 1 : 0);
    for (const char *next = utf8; *next; next++) {
        text_append(out, "\"", *next == '"' ? 1 : 0);
        text_append(out, next, 1);
        // A spreadsheet that splits at semicolons or tabs overlooks the quotes, and starts a cell.
        text_append(out, "'", strchr(";\t\r\n", *next) && starts_formula(next + 1) ? 1 : 0);
    }
    text_append(out, "\"", quotes);
}
