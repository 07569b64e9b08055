// Drawing a scene's goldens and storing them.
#pragma once

#include "golden/store.h"

// What the new goldens of all the scenes will take up, as the first of them suggest.
typedef struct Forecast {
    size_t pictures;
    double pixels; // of those pictures
    double pixels_written, bytes_written;
    // Called at most once, early, if they will be large. Any thread may call it.
    void (*warn)(size_t pictures, double bytes);
} Forecast;

// Adds the goldens that update_store() would create. Call it for every scene before storing any.
void update_foresee(const GoldenSet *set, Forecast *forecast);
// Leaves the folder with goldens for the job's moments and no others. One whose pixels are right
// already keeps its bytes.
bool update_store(GoldenSet *set, Forecast *forecast, Error *error);
