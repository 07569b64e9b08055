#include "base/utf8.h"

uint32_t utf8_decode(const char *text, size_t *size) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *size = 1;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return UTF8_INVALID;
    }
    const size_t count = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> count);
    for (size_t i = 1; i < count; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return UTF8_INVALID;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < LEAST[count] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        return UTF8_INVALID;
    }
    *size = count;
    return code;
}

void utf8_append(Text *text, uint32_t code) {
    static const uint8_t LEADS[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t count = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    uint8_t bytes[4] = {0};
    for (size_t i = count - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (uint8_t)(LEADS[count] | code);
    text_append(text, (const char *)bytes, count);
}

bool utf16_join(uint32_t high, uint32_t low, uint32_t *code) {
    if (high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10) {
        return false;
    }
    *code = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
    return true;
}

uint32_t utf8_raised_digit(char digit) {
    static const uint32_t FIRST[] = {0x2070, 0xb9, 0xb2, 0xb3};
    const uint32_t value = (uint32_t)(digit - '0');
    return value < COUNT_OF(FIRST) ? FIRST[value] : 0x2070 + value;
}
