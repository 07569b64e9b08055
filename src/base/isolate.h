// Runs a task in a process of its own, so that it can be stopped. A library's call cannot be.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct IsolatedJob {
    // It sees the program as it was at isolate_start. `output` starts as zeros.
    bool (*task)(const uint8_t *input, size_t count, void *output, Error *error);
    size_t input_size, output_size;
    double seconds; // of processor time, so that a busy machine makes no difference
} IsolatedJob;

typedef enum IsolatedEnd {
    ISOLATED_DONE,
    ISOLATED_FAILED,   // the error is the task's own, or tells why it could not be run
    ISOLATED_TOO_SLOW, // these two leave the error to the caller
    ISOLATED_CRASHED,
} IsolatedEnd;

// Copies this process, unless that has been done. A copy keeps the locks that other threads hold,
// so call it while they are idle. The copy and its tasks end when this process does.
bool isolate_start(Error *error);
// Any thread may call this, and they take turns.
IsolatedEnd isolate_run(IsolatedJob job, const void *input, void *output, Error *error);
