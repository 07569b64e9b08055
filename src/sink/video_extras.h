// What a video carries besides its pictures. Times are seconds from its own first frame.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct TimedText {
    double from, to;
    const char *text;
} TimedText;

// Earliest first, and none overlaps the next.
typedef struct TimedTexts {
    const TimedText *items;
    size_t count;
} TimedTexts;

typedef struct VideoExtras {
    double length;
    TimedTexts captions, chapters;
    bool subtitle_track;   // the captions go into videos, and not only into subtitle files
    const char *language;  // ISO 639-2, or NULL
    const char *narration; // a file's path, or NULL
    double narration_from; // may be negative
    bool excerpt;          // the scene goes on after its end, and so may the narration
} VideoExtras;
