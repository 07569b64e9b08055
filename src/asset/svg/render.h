// Draws an SVG with librsvg, which is loaded when first needed. It runs in a process of its own,
// with a limit on its processor time. One thread at a time may use one.
#pragma once

#include "asset/file.h"
#include "base/color.h"
#include "base/vec2.h"

typedef struct SvgRenderer SvgRenderer;

// Call it while no other thread draws.
SvgRenderer *svg_renderer_open(const AssetFile *file, Error *error);
void svg_renderer_close(SvgRenderer *renderer);

// Stretches the page over all of `picture`. `color` is what `currentColor` stands for.
bool svg_render(SvgRenderer *renderer, Color color, Picture *picture, Error *error);
