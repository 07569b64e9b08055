// One simulation, frames drawn on all cores, and every sink fed in order.
#pragma once

#include "draw/painter.h"
#include "play/cache.h"
#include "play/resume.h"

typedef struct Progress {
    double share; // of all the work, from 0 to 1
    size_t written, total;
} Progress;

typedef struct Job {
    const Scene *scene;
    PainterOptions painter; // with no width, sinks get frames and no pictures
    Moments moments;        // one that no sink takes is not drawn
    const Clip *clip;       // that the moments are of, or NULL
    uint32_t threads;       // never changes a result
    Cache *cache;           // may be NULL
    Resume *resume;         // may be NULL; for render_outputs()
    // May be NULL. It is called from any thread, but from one at a time, and must be quick.
    void (*on_progress)(void *context, Progress progress);
    void *context;
} Job;

// The frames a second at which its moments play.
Rational pipeline_rate(const Job *job);
// What a sink needs to know of the job, with the default quality.
SinkSettings pipeline_settings(const Job *job, const char *path, Text *warnings);

// Finishes the sinks once all is written. Whatever happens, the caller destroys them.
bool pipeline_run(const Job *job, Sink *const *sinks, size_t sink_count, Error *error);
