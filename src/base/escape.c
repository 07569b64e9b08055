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

// The bytes of the character that starts `text`, or 0 if XML does not allow it.
static size_t xml_character_size(const uint8_t *text) {
    if (text[0] < 0x80) {
        return text[0] >= ' ' || text[0] == '\n' || text[0] == '\t';
    }
    static const uint32_t LOWEST[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const size_t size = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    uint32_t code = text[0] & (0xffU >> size);
    for (size_t i = 1; i < size; i++) {
        if (text[i] >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool barred = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return text[0] >= 0xc0 && code >= LOWEST[size] && code <= 0x10ffff && !barred ? size : 0;
}

void escape_xml(Text *out, const char *utf8) {
    static const char SPECIAL[] = "&<>\"'";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    text_append(out, "", 0);
    for (const char *next = utf8; *next;) {
        const char *special = strchr(SPECIAL, *next);
        const size_t size = xml_character_size((const uint8_t *)next);
        if (special || size == 0) {
            text_format(out, "%s", special ? ENTITIES[special - SPECIAL] : "\xef\xbf\xbd");
            next++;
        } else {
            text_append(out, next, size);
            next += size;
        }
    }
}

void escape_utf8(Text *out, const char *text) {
    text_append(out, "", 0);
    for (const char *next = text; *next;) {
        const size_t size = (uint8_t)*next < 0x80 ? 1 : xml_character_size((const uint8_t *)next);
        text_append(out, size ? next : "\xef\xbf\xbd", size ? size : 3);
        next += size ? size : 1;
    }
}

void escape_base64(Text *out, const uint8_t *bytes, size_t count) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        const size_t taken = count - at < 3 ? count - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        char group[] = "====";
        for (size_t i = 0; i <= taken; i++) {
            group[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        }
        text_append(out, group, 4);
    }
}
