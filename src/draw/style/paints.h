// For each kind of shape, the function that paints it in the canvas's style.
#pragma once

#include "draw/compose/cel.h"
#include "draw/shape/shapes.h"

// NULL where the style paints nothing.
Paint *paint_for(const Style *style, uint64_t kind);
