// A graphics card filters colour and alpha apart, so the colour of a transparent texel shows at the
// edge of its visible neighbour. Left black, it makes a dark fringe.
#pragma once

#include "base/picture.h"

// Gives each transparent texel of a picture with straight alpha the colour of a nearest visible
// one.
void bleed_colors(Picture *texels);
