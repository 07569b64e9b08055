// The distance between convex shapes.
#pragma once

#include "geom/outline.h"

// Between the convex hulls of two sets of points; 0 if they overlap. It is never an overestimate,
// and beyond `enough` it may fall well short.
double convex_gap(Outline a, Outline b, double enough);
