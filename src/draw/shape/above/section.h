// Parts of a polygon that lie between levels.
#pragma once

#include "geom/contour.h"

typedef struct SectionEdge {
    Vec2 from, to;
} SectionEdge;

// An area in the world: what its edges enclose by the even-odd rule.
typedef ARRAY(SectionEdge) Section;

Section section_of(Outline polygon, Pose pose);
// The part on one side of a line that runs from left to right in the frame of `level`. The
// stretches of the line that lie in the section are appended to `cuts`, if that is not NULL.
Section section_cut(const Section *section, Pose level, Outline line, bool below, Loops *cuts);

// The y of an edge that is not upright, held at its ends.
double section_edge_height(SectionEdge edge, double x);
// Sorts numbers, points or edges by the x that they start with.
void section_sort(void *items, size_t count, size_t size);
