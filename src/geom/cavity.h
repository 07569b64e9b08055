// The inside of a vessel: how much lies below a level, at any angle.
#pragma once

#include "geom/outline.h"

typedef enum Form {
    FORM_SLAB,  // the outline, `depth` thick
    FORM_ROUND, // each side of the outline turned half-way round the line x = `axis`
} Form;

typedef struct Cavity {
    Outline inside; // counter-clockwise: from the left rim down and up to the right one
    Form form;
    double depth, axis;
} Cavity;

// `up` is a unit vector in the cavity's own frame, and a point's level is dot(point, up). In ml.
double cavity_volume_below(const Cavity *cavity, Vec2 up, double level);
// The inverse, held between the lowest and the highest point.
double cavity_level(const Cavity *cavity, Vec2 up, double ml);

typedef struct CavityCut {
    double volume; // below the level, in ml
    double area;   // of the surface at the level, in cm²
} CavityCut;

CavityCut cavity_cut(const Cavity *cavity, Vec2 up, double level);
// Of any room that grows with the level: the level within `range` below which it has `ml`.
typedef CavityCut RoomCut(const void *room, Vec2 up, double level);
double room_level(RoomCut *cut_of, const void *room, Interval range, Vec2 up, double ml,
                  double guess);
// As cavity_level, and quicker the nearer `guess` is.
double cavity_level_near(const Cavity *cavity, Vec2 up, double ml, double guess);
