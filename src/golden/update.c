#include "golden/update.h"

#include <sys/stat.h>
#include <unistd.h>

#include "sink/png.h"

static const double LARGE_BYTES = 100e6;
// Less than this says too little about the rest.
static const double SAMPLE_BYTES = 2e6;

// What became of a moment's golden. One that is guarded may not be written.
typedef struct StoreOutcome {
    bool guarded, created, unchanged;
} StoreOutcome;

typedef struct UpdateSink {
    Sink sink;
    const GoldenSet *set;
    Forecast *forecast;
    StoreOutcome *outcomes; // for each moment, so threads share nothing
} UpdateSink;

void update_foresee(const GoldenSet *set, Forecast *forecast) {
    const Scene *scene = set->job->scene;
    for (size_t i = 0; i < set->drawn.records.count; i++) {
        if (access(set->drawn.records.items[i].path, F_OK) != 0) {
            forecast->pictures++;
            forecast->pixels += (double)scene->width * scene->height;
        }
    }
}

static bool takes_guarded(const Sink *sink, size_t index, Moment moment) {
    (void)moment;
    return ((const UpdateSink *)sink)->outcomes[index].guarded;
}

static bool save(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    (void)prepared;
    const UpdateSink *updater = (const UpdateSink *)sink;
    const GoldenSet *set = updater->set;
    GoldenRecord *record = &set->drawn.records.items[input->index];
    Picture pixels = goldens_record(record, input);
    picture_free(&pixels);
    StoreOutcome *outcome = &updater->outcomes[input->index];
    outcome->created = access(record->path, F_OK) != 0;
    outcome->unchanged = !outcome->created && goldens_file_shows(record->path, record);
    return outcome->unchanged ||
           (outcome->guarded ? store_refuse(set, record->path, error)
                             : picture_save_png(input->picture, record->path, error));
}

static bool weigh(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    (void)prepared;
    (void)error;
    const UpdateSink *updater = (const UpdateSink *)sink;
    const GoldenSet *set = updater->set;
    Forecast *forecast = updater->forecast;
    const char *path = set->drawn.records.items[input->index].path;
    struct stat status;
    if (forecast->warn && updater->outcomes[input->index].created && stat(path, &status) == 0) {
        forecast->bytes_written += (double)status.st_size;
        forecast->pixels_written += (double)set->job->scene->width * set->job->scene->height;
        const double bytes = forecast->bytes_written / forecast->pixels_written * forecast->pixels;
        if (forecast->bytes_written >= SAMPLE_BYTES && bytes >= LARGE_BYTES) {
            forecast->warn(forecast->pictures, bytes);
            forecast->warn = NULL;
        }
    }
    return true;
}

static bool run_with(UpdateSink *updater, const SinkMethods *methods, Error *error) {
    Sink *sink = &updater->sink;
    *sink = (Sink){.methods = methods};
    return pipeline_run(updater->set->job, &sink, 1, error);
}

bool update_store(GoldenSet *set, Forecast *forecast, Error *error) {
    // A first pass over the guarded files alone writes nothing, so a refusal changes nothing.
    static const SinkMethods CHECK_GUARDED = {.takes = takes_guarded, .prepare = save};
    static const SinkMethods STORE = {.prepare = save, .write = weigh};
    if (!store_check_folder(set, error)) {
        return false;
    }
    const size_t count = set->drawn.records.count;
    UpdateSink updater = {.set = set,
                          .forecast = forecast,

                          .outcomes = mem_alloc(count, sizeof(StoreOutcome))};
    bool any_guarded = false;
    for (size_t i = 0; i < count; i++) {
        updater.outcomes[i].guarded = store_is_guarded(set, set->drawn.records.items[i].path);
        any_guarded = any_guarded || updater.outcomes[i].guarded;
    }
    const bool done = (!any_guarded || run_with(&updater, &CHECK_GUARDED, error)) &&
                      store_begin(set, error) && run_with(&updater, &STORE, error) &&
                      store_finish(set, error);
    for (size_t i = 0; i < count && done; i++) {
        set->changes->unchanged += updater.outcomes[i].unchanged;
        set->changes->stored += !updater.outcomes[i].unchanged;
    }
    mem_free(updater.outcomes);
    return done;
}
