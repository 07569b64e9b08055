#include "run/render.h"

#include <string.h>

#include "base/file.h"
#include "sink/frames.h"

bool render_spares_inputs(const Scene *scene, const char *path, Error *error) {
    for (size_t i = 0; i < scene->files.count; i++) {
        if (file_same(path, scene->files.items[i])) {
            return error_set(error, ERROR_INPUT,
                             "writing '%s' would overwrite '%s', which the scene reads", path,
                             scene->files.items[i]);
        }
    }
    return true;
}

static bool check_output(const Job *job, SinkSettings settings, Error *error) {
    bool fine = sink_format(settings, error) != NULL;
    const size_t files = frames_is_series(settings.path) ? job->moments.count : 1;
    for (size_t i = 0; i < files && fine; i++) {
        char *path = frames_path(settings.path, job->moments.items[i]);
        fine = render_spares_inputs(job->scene, path, error);
        mem_free(path);
    }
    return fine;
}

bool render_outputs(const Job *job, SinkSettings settings, Paths paths, Error *error) {
    bool fine = true;
    for (size_t i = 0; i < paths.count && fine; i++) {
        settings.path = paths.items[i];
        fine = check_output(job, settings, error);
        for (size_t k = 0; k < i && fine; k++) {
            fine = strcmp(paths.items[k], settings.path) != 0 ||
                   error_set(error, ERROR_INPUT, "the output '%s' is given twice", settings.path);
        }
    }
    ARRAY(Sink *) sinks = {0};
    for (size_t i = 0; i < paths.count && fine; i++) {
        settings.path = paths.items[i];
        ARRAY_PUSH(&sinks, job->resume ? resume_open(job->resume, &job->moments, settings, error)
                                       : sink_open(settings, error));
        fine = sinks.items[i] != NULL;
    }
    fine = fine && pipeline_run(job, sinks.items, sinks.count, error);
    for (size_t i = 0; i < sinks.count; i++) {
        sink_destroy(sinks.items[i]);
    }
    ARRAY_FREE(&sinks);
    return fine;
}
