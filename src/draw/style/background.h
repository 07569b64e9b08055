// Paints the background. `style` gives the one that a scene gets by default.
#pragma once

#include "base/picture.h"
#include "scene/background.h"
#include "scene/style.h"

// Fills a transparent picture.
void background_paint(const Background *given, const Style *style, Picture *picture);
bool background_is_light(const Background *given, const Style *style);
