// Places boxes on a page, never turned. The result depends on the sizes and their order alone.
#pragma once

#include <stddef.h>

#include "sink/patch.h"

enum { PACK_LEFT_OUT = -1, PACK_USUAL_EFFORT = 240000000 };

typedef struct PackRules {
    int32_t limit; // of a side; as pack_round_side() gives it
    int32_t gap;   // between boxes
    bool power_of_two;
    uint64_t effort; // how long to search, in rectangles looked at
} PackRules;

// The least side that a page may have and that is at least this long.
int32_t pack_round_side(int32_t length, bool power_of_two);

// Each sets the boxes' x and y.

// Places as much as it can on the largest page; the rest get PACK_LEFT_OUT as their x. Returns
// whether all were placed.
bool pack_fill(Patch *boxes, size_t count, PackRules rules);
// Searches for the smallest page that holds them all, and sets its width and height. With `placed`,
// the boxes already lie on a page, and this cannot fail.
bool pack_tighten(Patch *boxes, size_t count, PackRules rules, bool placed, Patch *page);
