// What makes a preset recognisable beyond its inside: stems, handles, collars and marks.
#pragma once

#include "scene/shape.h"

// Each adds to a symmetric shape whose axis is x = 0.

// Reaches from the bowl down to y = 0. `foot` is the foot's radius.
void parts_add_stem(Arena *arena, Shape *shape, double foot);
void parts_add_collar(Arena *arena, Shape *shape);
// A mug's, on the left (-1) or the right (1).
void parts_add_handle(Arena *arena, Shape *shape, double side);
// A bucket's, hanging down in front.
void parts_add_bail(Arena *arena, Shape *shape);
// At round numbers of ml, where the liquid really stands.
void parts_add_marks(Arena *arena, Shape *shape);
// Makes the floor `extra` thicker.
void parts_add_base(Arena *arena, Shape *shape, double extra);
