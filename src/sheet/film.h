// Simulates a take once, and adds its clips to the sheet of every view.
#pragma once

#include "sheet/plan.h"

// What has been filmed so far in one view.
typedef struct Roll {
    Sheet sheet;
    bool has_data; // one view at each scale has, if the plan asks for data
    Text data;     // the clips, as the members of a JSON object
} Roll;

// Of a normal map that has a leader, only the sprites are set. Names are kept in the arena.
bool film_take(const SheetPlan *plan, const Take *take, Roll *rolls, Arena *arena, Error *error);
