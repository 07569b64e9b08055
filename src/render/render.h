// A job, written to any number of outputs.
#pragma once

#include "play/pipeline.h"

typedef struct Output {
    const char *path;
    bool named;    // by the user, with -o or in the scene. A name that we made up is not.
    bool confined; // to the scene's folder, so it may not be a link
} Output;

typedef ARRAY(Output) Outputs;

// `settings` are from pipeline_settings(); each output's path takes the place of theirs. Nothing is
// written unless every file can be claimed (base/ownership.h).
bool render_outputs(const Job *job, SinkSettings settings, Outputs outputs, Error *error);
