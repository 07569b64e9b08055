// The PNG and SVG files that a scene names. `art.svg#front` is one part of an SVG.
#pragma once

#include "asset/drawing.h"
#include "scene/read/figure.h"

extern const KeyType KEY_IMAGE; // const Image *, which the scene owns

// Gives an SVG the `color` of the map `node`, or warns that it has no use for one.
void files_color_image(Loader *loader, const Node *node, Color color, const struct Image **image);
Region region_of_loops(Arena *arena, const Loops *loops);
// Whether a word is meant as a file's name.
bool files_is_name(const Node *node);
bool files_read_figure(Loader *loader, const Node *name, Unfilled unfilled, Figure *figure);
