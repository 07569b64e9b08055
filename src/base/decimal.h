// Decimal numbers in text.
#pragma once

#include <stdbool.h>

// Reads a finite one, with a sign and an exponent if it has them, and moves `text` past it.
bool decimal_scan(const char **text, double *number);
