// What drawing derives from a vessel's shape, once, in the vessel's own frame.
#pragma once

#include "draw/canvas.h"
#include "draw/vessel/relief.h"

typedef struct Look {
    const Shape *shape;
    double size;         // of the inside, for sizing decoration: about its width
    Points wall;         // the glass: from the outer face round the rims to the inner one
    Points open;         // the inside, carried on through its mouth
    Points gloss, sheen; // polygons: the highlight on the left, and its echo on the right
    Vec2 spark;          // a dot above the gloss
    double spark_radius;
    Relief relief;
} Look;

// All zeros is empty.
typedef struct Looks {
    ARRAY(Look *) made;
} Looks;

const Look *look_of(const Canvas *canvas, uint32_t vessel);
void looks_free(Looks *looks);

// Adds the glass to the current path.
void look_wall_path(const Canvas *canvas, const Look *look);
// Adds its outer face and its rims, as an open line.
void look_outer_path(const Canvas *canvas, const Look *look);
