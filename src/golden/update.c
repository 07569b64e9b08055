#include "golden/update.h"

#include <sys/stat.h>
#include <unistd.h>

#include "sink/png.h"

static const double LARGE_BYTES = 100e6;
// Less than this says too little about the rest.
static const double SAMPLE_BYTES = 2e6;

typedef enum Outcome { OUTCOME_UNCHANGED, OUTCOME_REPLACED, OUTCOME_CREATED } Outcome;

typedef struct Updater {
    Sink sink;
    const Trial *trial;
    Forecast *forecast;
    // For each moment, so threads share nothing.
    bool *guarded;
    Outcome *outcomes;
} Updater;

void update_foresee(const Trial *trial, Forecast *forecast) {
    const Scene *scene = trial->job->scene;
    for (size_t i = 0; i < trial->drawn.records.count; i++) {
        char *path = folder_join(trial->folder, trial->drawn.records.items[i].name);
        if (access(path, F_OK) != 0) {
            forecast->pictures++;
            forecast->pixels += (double)scene->width * scene->height;
        }
        mem_free(path);
    }
}

static bool takes_guarded(const Sink *sink, size_t index, Moment moment) {
    (void)moment;
    return ((const Updater *)sink)->guarded[index];
}

static bool save(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    (void)prepared;
    const Updater *updater = (const Updater *)sink;
    const Trial *trial = updater->trial;
    Record *record = &trial->drawn.records.items[input->index];
    Picture straight = trial_record(record, input);
    picture_free(&straight);
    char *path = folder_join(trial->folder, record->name);
    const Outcome outcome = access(path, F_OK) != 0          ? OUTCOME_CREATED
                            : trial_file_shows(path, record) ? OUTCOME_UNCHANGED
                                                             : OUTCOME_REPLACED;
    updater->outcomes[input->index] = outcome;
    const bool done =
        outcome == OUTCOME_UNCHANGED ||
        (updater->guarded[input->index] ? store_refuse(trial, record->name, error)
                                        : picture_save_png(input->picture, path, error));
    mem_free(path);
    return done;
}

static bool weigh(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    (void)prepared;
    (void)error;
    const Updater *updater = (const Updater *)sink;
    const Trial *trial = updater->trial;
    Forecast *forecast = updater->forecast;
    char *path = folder_join(trial->folder, trial->drawn.records.items[input->index].name);
    struct stat status;
    if (forecast->warn && updater->outcomes[input->index] == OUTCOME_CREATED &&
        stat(path, &status) == 0) {
        forecast->bytes_written += (double)status.st_size;
        forecast->pixels_written += (double)trial->job->scene->width * trial->job->scene->height;
        const double bytes = forecast->bytes_written / forecast->pixels_written * forecast->pixels;
        if (forecast->bytes_written >= SAMPLE_BYTES && bytes >= LARGE_BYTES) {
            forecast->warn(forecast->pictures, bytes);
            forecast->warn = NULL;
        }
    }
    mem_free(path);
    return true;
}

static bool run_with(Updater *updater, const SinkMethods *methods, Error *error) {
    Sink *sink = &updater->sink;
    *sink = (Sink){.methods = methods};
    return pipeline_run(updater->trial->job, &sink, 1, error);
}

bool update_store(Trial *trial, Forecast *forecast, Changes *changes, Case *test, Error *error) {
    // A first pass over the guarded files alone writes nothing, so a refusal changes nothing.
    static const SinkMethods VET = {.takes = takes_guarded, .prepare = save};
    static const SinkMethods STORE = {.prepare = save, .write = weigh};
    if (!store_check_folder(trial, error)) {
        return false;
    }
    const size_t count = trial->drawn.records.count;
    Updater updater = {.trial = trial,
                       .forecast = forecast,
                       .guarded = mem_alloc(count, sizeof(bool)),
                       .outcomes = mem_alloc(count, sizeof(Outcome))};
    bool any_guarded = false;
    for (size_t i = 0; i < count; i++) {
        updater.guarded[i] = store_is_guarded(trial, trial->drawn.records.items[i].name);
        any_guarded = any_guarded || updater.guarded[i];
    }
    const bool done = (!any_guarded || run_with(&updater, &VET, error)) &&
                      store_begin(trial, error) && run_with(&updater, &STORE, error) &&
                      store_finish(trial, changes, test, error);
    for (size_t i = 0; i < count && done; i++) {
        changes->unchanged += updater.outcomes[i] == OUTCOME_UNCHANGED;
        changes->stored += updater.outcomes[i] != OUTCOME_UNCHANGED;
    }
    mem_free(updater.guarded);
    mem_free(updater.outcomes);
    return done;
}
