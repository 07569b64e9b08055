// A pipe's bore, and what makes it carry level liquid.
#pragma once

#include "scene/read/loader.h"

typedef struct Widths {
    const double *items; // one for all points, or one for each
    size_t count;
} Widths;

typedef struct PipeSpec {
    Pipe pipe;
    Widths widths;
    const Node *fill;
    bool primed;
} PipeSpec;

extern const KeyType KEY_WIDTHS;       // Widths
extern const KeyTable LEVEL_PIPE_KEYS; // into PipeSpec

// Sets the centre line and its stations, but for their `ml`.
void pipe_lay_out(Arena *arena, PipeSpec *spec, Outline points, double bend);
// The line that keeps `beyond` outside the bore, on the right (`side` 1) or on the left (-1).
Outline pipe_side(Arena *arena, const PipeSpec *spec, double side, double beyond);
// Once the vessels are built: if it is a level pipe, joins it to them and adds it to the scene.
bool pipe_join(Loader *loader, const ObjectSpec *base, PipeSpec *spec);
