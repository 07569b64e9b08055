#include "base/decimal.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789", MINUS[] = "\u2212";

bool decimal_scan(const char **text, double *number) {
    const char *start = *text;
    const bool typographic = strncmp(start, MINUS, strlen(MINUS)) == 0;
    const bool negative = typographic || *start == '-';
    start += typographic ? strlen(MINUS) : negative || *start == '+';
    // strtod would also take hexadecimal, "inf" and "nan", so it sees only what is checked here.
    const char *end = start + strspn(start, DIGITS);
    if (*end == '.') {
        end += 1 + strspn(end + 1, DIGITS);
    }
    if (end - start < 1 + (*start == '.')) {
        return false;
    }
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        end = isdigit((uint8_t)*exponent) ? exponent + strspn(exponent, DIGITS) : end;
    }
    char digits[128] = {0};
    if ((size_t)(end - start) >= sizeof digits) {
        return false;
    }
    memcpy(digits, start, (size_t)(end - start));
    const double size = strtod(digits, NULL);
    *number = negative ? 0 - size : size;
    *text = end;
    return isfinite(size);
}
