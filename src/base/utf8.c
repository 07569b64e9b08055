#include "base/utf8.h"

#include <glib.h>

uint32_t utf8_decode(const char *text, size_t *size) {
    const uint32_t code = g_utf8_get_char_validated(text, -1);
    const bool valid = g_unichar_validate(code);
    *size = valid ? (size_t)g_unichar_to_utf8(code, NULL) : 1;
    return valid ? code : UTF8_INVALID;
}

void utf8_append(Text *text, uint32_t code) {
    char bytes[6];
    text_append(text, bytes, (size_t)g_unichar_to_utf8(code, bytes));
}

uint32_t utf8_raised_digit(char digit) {
    static const uint32_t FIRST[] = {0x2070, 0xb9, 0xb2, 0xb3};
    const uint32_t value = (uint32_t)(digit - '0');
    return value < COUNT_OF(FIRST) ? FIRST[value] : 0x2070 + value;
}
