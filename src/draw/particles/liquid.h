// Draws particle liquid: one item for each style that its objects have.
#pragma once

#include "draw/list.h"

void particle_liquid_list(const Canvas *canvas, DrawList *list);
