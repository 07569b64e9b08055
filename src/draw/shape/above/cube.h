// An ice cube from above. It is shown turned a little about the upright, as ice seldom lies square.
#pragma once

#include "draw/shape/shapes.h"

// A style includes this, and must not see a frame.
struct Shaper;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct CubeFacet {
    Outline edge;
    double lit; // from -1 to 1, as it faces the light
} CubeFacet;

// In the picture's plane.
typedef struct CubeShape {
    Outline hull;
    Outline dry;       // round the part of it that is over the surface, or over a head
    Outline waterline; // a loop; empty if it does not cross the surface
    Outline beyond;    // where it is seen through the surface, and not through the vessel's side
    CubeFacet near[3], far[3];
    Vec2 middle;
    double side;
    double cover; // how much of the surface a head hides
    Color color;
    Color liquid;  // round it
    Color surface; // of the top layer, or of its head
} CubeShape;

#pragma GCC diagnostic pop

// Adds a body's item if it is such a cube, in a style that decorates, and says whether it was.
bool cube_shapes(const struct Shaper *shaper, uint32_t body, Color color);
