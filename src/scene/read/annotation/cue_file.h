// Reads captions from SubRip (.srt) and WebVTT (.vtt) files.
#pragma once

#include "keys/source.h"
#include "typeset/markup.h"

typedef struct FileCue {
    double from, to;
    Markup markup; // only words, in the styles and colours of the file's tags
    Span span;
} FileCue;
typedef ARRAY(FileCue) FileCues;

// The cues come in order and never overlap: those that the file shows together become the lines of
// one. Their text goes into `arena`. Reports the first fault, and then leaves none.
void cue_file_parse(Report *report, const Source *source, FontStyle style, Arena *arena,
                    FileCues *cues);
