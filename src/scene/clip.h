// A named stretch of the video: an animation of a sprite sheet, or a chapter.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Clip {
    const char *name; // not empty, and with no control character
    double from, to;  // on video time
    int64_t frames;   // how many to sample; 0 for the video's own
    bool loop;
    bool given; // by the scene, and not the `main` that stands in when it has none
    // Of a loop, on video time.
    double warmup; // negative for one that suits the scene
    double overlap;
} Clip;
