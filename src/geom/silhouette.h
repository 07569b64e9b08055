// The one solid piece that a person sees in the icon of a container.
#pragma once

#include "geom/contour.h"

typedef struct Silhouette {
    Points outline; // counter-clockwise
    size_t strays;  // pieces that were left out
    bool filled;    // holes or gaps
    bool walled;    // it was drawn as thin walls, and now has what they hold too
    bool handle;    // one was left out
} Silhouette;

// `area` is as overlay_fill gives it, and not empty. With `as_drawn`, this only fills its holes
// and takes its largest piece. Free the outline.
Silhouette silhouette_of(const Loops *area, bool as_drawn);
