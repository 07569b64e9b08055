// From a plan to files: films each take, lays the sheets out, and writes them.
#pragma once

#include "sheet/film.h"
#include "sheet/formats/unity.h"
#include "sheet/titles.h"

// All zeros is ready.
typedef struct Export {
    Arena arena;
    ARRAY(Roll) rolls; // one for each view
    UnityPast **pasts; // likewise; NULL without the format `unity`
    Bundle bundle;
    Leftovers leftovers;
} Export;

// Nothing is written unless all of it can be made. Free the export whatever the result.
bool export_run(Export *export, const SheetPlan *plan, Text *warnings, Error *error);
void export_free(Export *export);
