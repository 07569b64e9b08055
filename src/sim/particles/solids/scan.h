// The edges near each strip of a band in turn, from one search of the tree for many strips.
#pragma once

#include "sim/bodies/colliders.h"
#include "sim/particles/grid/grid.h"

// The centres in a row that an edge may be near.
typedef struct EdgeOnRow {
    const HullEdge *edge;
    Interval x;
} EdgeOnRow;

typedef struct Scan {
    const Colliders *colliders;
    const Strips *strips;
    double margin;
    size_t end; // of the strips that the last search covers
    EdgeList found;
    int32_t row;
    ARRAY(EdgeOnRow) spans;
    EdgeList near;
} Scan;

void scan_begin(Scan *scan, const Colliders *colliders, const Strips *strips, double margin);
// Those that may have come within the margin of a centre. Strips must rise.
const EdgeList *scan_strip(Scan *scan, size_t strip);
void scan_free(Scan *scan);
