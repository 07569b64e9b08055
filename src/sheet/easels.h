// Draws one take's frames in every view, on any number of threads at once, and trims them.
#pragma once

#include "sheet/plan.h"

#define VIEW_NONE SIZE_MAX

typedef struct Cutout {
    size_t view;
    uint32_t layer; // from 1 in a view that has a clip for each layer; else 0
    Sprite sprite;
    Patch trim;
} Cutout;

typedef ARRAY(Cutout) Cutouts;

typedef struct Easels Easels;

Easels *easels_create(const SheetPlan *plan, const Take *take);
void easels_destroy(Easels *easels);
// Appends cutouts in the order of the views.
bool easels_draw(Easels *easels, const Frame *frame, Cutouts *cutouts, Error *error);

bool view_has_layers(const View *view);
// Engines look a normal up where they found the colour, so a normal map takes the layout of the
// full picture at its scale. This gives that view, which comes earlier, or VIEW_NONE.
size_t view_leader(const SheetPlan *plan, size_t view);
