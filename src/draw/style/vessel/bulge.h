// Which way an opaque solid faces at each spot of the picture, for glaze.h to light.
#pragma once

#include "geom/blown.h"
#include "geom/contour.h"
#include "geom/pitch.h"

// A direction, whose z runs to the viewer. Parts that overlap add theirs, each with its weight.
typedef struct Facing {
    double x, y, z;
} Facing;

// How a solid's own frame shows in user space.
typedef struct Sight {
    Pose pose;
    Pitch pitch;
    double from; // along its axis as that shows: what is lower is not wanted
} Sight;

// Its rows run up the solid's axis as that shows.
typedef struct Bulge {
    Sight sight;
    Pose turn;   // from the frame of its texels to user space
    double lean; // the sine of the angle by which the axis leans to the viewer
    Box box;
    Vec2 step;
    int32_t columns, rows;
    int32_t skipped; // rows under those, which are not wanted
    Facing *texels;
} Bulge;

// It covers an area of user space, with at most so many texels each way.
Bulge bulge_make(Sight sight, Area area, double pixel, int32_t most);
void bulge_free(Bulge *bulge);

// These are in the solid's own frame, and run smoothly into one another.
void bulge_add_turned(Bulge *bulge, Outline polygon, double axis);
void bulge_add_balls(Bulge *bulge, const Bulb *balls, size_t count, double margin);
void bulge_add_tube(Bulge *bulge, Outline line, double radius);
// Each row of a loop of user space curves from its one side to the other. `hand` is -1 for a
// hollow.
void bulge_add_rows(Bulge *bulge, Outline loop, double hand);
