// A solid in three dimensions: how much of it lies below a level, and where.
#pragma once

#include "geom/cavity.h"

// Pieces that are each extruded, or turned about the line x = 0, as a Cavity is.
typedef struct Bulk {
    const Outline *pieces; // counter-clockwise
    size_t count;
    Form form;
    double depth;  // of a slab
    double radius; // if it is a ball about the origin, which is measured exactly; else 0
} Bulk;

// `up` is a unit vector in its own frame, and the level may be HUGE_VAL.
CavityCut bulk_cut(const Bulk *bulk, Vec2 up, double level);

typedef struct Balance {
    Vec2 center;     // of volume
    double gyration; // the mean square of the distance from it, in the plane of the picture
} Balance;

// Of what lies below the level. For a round form other than a ball it is within about 1 %.
Balance bulk_balance(const Bulk *bulk, Vec2 up, double level);
// Front to back, where it is thickest.
double bulk_thickness(const Bulk *bulk);

// The level of the lower lip of a hollow, whose first and last points are its lips.
static inline double hollow_brim(Outline inside, Vec2 up) {
    return maths_min(vec2_dot(inside.points[0], up), vec2_dot(inside.points[inside.count - 1], up));
}
