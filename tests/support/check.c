#include "support/check.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.12g, not %.12g within %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * hash_unit(hash_mix((*seed)++, 0));
}
