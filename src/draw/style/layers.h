// Paths of the level layers in a vessel. User space is their level frame.
#pragma once

#include "draw/style/shape_paints.h"

// Adds to the path all that is below a layer's top, or only a strip of `depth` under it.
void layers_path(const Canvas *canvas, const LayersShape *shape, size_t layer, double depth);
// Clears what lies outside the vessel's inside.
void layers_keep_inside(const Canvas *canvas, const LayersShape *shape);
