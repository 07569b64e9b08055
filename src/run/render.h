// A job, written to any number of outputs.
#pragma once

#include "run/pipeline.h"

typedef ARRAY(const char *) Paths;

// Refuses to write over a file that the scene reads.
bool render_spares_inputs(const Scene *scene, const char *path, Error *error);

// `settings` are from pipeline_settings(); each path takes the place of theirs. Nothing is written
// unless every output is acceptable.
bool render_outputs(const Job *job, SinkSettings settings, Paths paths, Error *error);
