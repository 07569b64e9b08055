// A progress bar with the time left, on stderr when that is a terminal.
#pragma once

#include "play/pipeline.h"

typedef struct ProgressBar {
    bool visible;
    double started, drawn; // on a clock of its own
} ProgressBar;

ProgressBar progress_start(bool wanted);
// A job's `on_progress`; the context is the bar.
void progress_show(void *context, Progress progress);
// Wipes a bar off the terminal, if one is on it. Any thread may call this.
void progress_clear(void);
double progress_elapsed(const ProgressBar *bar);
