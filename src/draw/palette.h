// The tones that styles derive from one colour.
#pragma once

#include "base/color.h"

// `amount` is from 0 to 1. Shadows grow richer rather than greyer, as they do in a liquid.
Color palette_shade(Color color, double amount);
Color palette_tint(Color color, double amount);
// As it would be if it shone: orange turns to yellow.
Color palette_heat(Color color, double amount);
// The outline colour of the toon, pixel and diagram styles.
Color palette_ink(void);
Color palette_white(double opacity);
