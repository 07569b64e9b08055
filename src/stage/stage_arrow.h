// The lines and the label of an arrow at one moment.
#pragma once

#include "stage/stage.h"

typedef struct SetArrow {
    Points line;
    bool heads[2];     // at its start and at its end
    Vec2 guides[2][2]; // a dimension's extension lines, or an angle's arms
    size_t guide_count;
    double width, head; // of the line, and the length of a head, in cm
    double measure;     // its length or its angle
    SetLabel label;
} SetArrow;

SetArrow stage_arrow(const Stage *stage, const Arrow *arrow);
Box set_arrow_bounds(const SetArrow *set);
void set_arrow_free(SetArrow *set);
