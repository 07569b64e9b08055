// Builds a SketchShape: letters, lines and plates whose colours are settled.
#pragma once

#include "draw/shape/shaper.h"
#include "stage/stage.h"
#include "typeset/label.h"

typedef struct Sketch {
    const Shaper *shaper;
    Pose pose; // of what is added next
    ARRAY(SketchPath) paths;
} Sketch;

// In the world, until `pose` is set.
Sketch sketch_begin(const Shaper *shaper);
// Adds it as an item, and frees it.
void sketch_end(Sketch *sketch, Pass pass, Box bounds);

// Adds a path as it is. `line` is its one line, and may be empty.
void sketch_path(Sketch *sketch, Outline line, SketchPath path);
void sketch_polygon(Sketch *sketch, Outline polygon, Color color);
void sketch_disc(Sketch *sketch, Vec2 center, double radius, Color color);
// A box with round corners; `path` has its colours.
void sketch_plate(Sketch *sketch, Box box, double radius, SketchPath path);

typedef struct LinePen {
    Color color;
    double width;
    bool dashed;
    Box clip; // what lies outside it is left out, however far away
} LinePen;

// In the world. A point that is not a number breaks the line.
void sketch_line(Sketch *sketch, Outline line, LinePen pen);
// The part of a line between two distances from its start.
void sketch_part(Sketch *sketch, Outline line, double from, double to, LinePen pen);

typedef struct Nib {
    Color color;
    Color outline; // may be transparent
    double drawn;  // the share of the letters that are written
} Nib;

// In the label's own pose.
void sketch_label(Sketch *sketch, const SetLabel *label, Nib nib);
void sketch_text(Sketch *sketch, ShortText text, Color color);
