#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/folder.h"
#include "cli/farm.h"
#include "cli/survey.h"
#include "cli/verdicts.h"
#include "golden/approval.h"
#include "golden/suite.h"
#include "golden/update.h"
#include "scene/digest.h"

typedef struct Exam {
    const Arguments *arguments;
    bool update; // the goldens are to change, by --update or --approve
    bool approve;
    Arena arena;
    Judge judge;
    Results results;
    Changes changes;
    Forecast forecast;
    Offers offers;
} Exam;

// Adds the moments that one value of --at or --frames names, unless the scene lacks any of them.
static bool add_moments(Request *request, OptionId option, const char *value, Moments *moments) {
    Arguments arguments = {0};
    arguments.values[option] = (Words){&value, value ? 1 : 0, 1};
    const Moments own = request->job.moments;
    request->job.moments = *moments;
    Error outside;
    const bool added = request_moments(request, &arguments, &outside);
    *moments = request->job.moments;
    request->job.moments = own;
    return added;
}

// The scene may have grown shorter. Then the goldens past its end are stale, and the rest still
// count.
static void recall_moments(Request *request, Trial *trial) {
    const Manifest *stored = &trial->stored;
    Manifest *drawn = &trial->drawn;
    for (size_t i = 0; i < stored->at.count; i++) {
        if (add_moments(request, OPTION_AT, stored->at.items[i], &trial->remembered)) {
            ARRAY_PUSH(&drawn->at, stored->at.items[i]);
        }
    }
    drawn->frames = stored->frames;
    if (stored->at.count == 0 &&
        !add_moments(request, OPTION_FRAMES, stored->frames, &trial->remembered) &&
        stored->frames) {
        const char *onwards = arena_format(&request->arena, "%.*s-",
                                           (int32_t)strcspn(stored->frames, "-"), stored->frames);
        add_moments(request, OPTION_FRAMES, onwards, &trial->remembered);
    }
}

static bool names_moments(const Arguments *arguments) {
    return arguments_has(arguments, OPTION_AT) || arguments_has(arguments, OPTION_FRAMES);
}

static bool choose_moments(const Exam *exam, Request *request, Trial *trial, Error *error) {
    Moments *moments = &request->job.moments;
    recall_moments(request, trial);
    if (names_moments(exam->arguments)) {
        const Words times = arguments_list(exam->arguments, OPTION_AT, &request->arena);
        trial->drawn.at.count = 0;
        for (size_t i = 0; i < times.count; i++) {
            ARRAY_PUSH(&trial->drawn.at, times.items[i]);
        }
        trial->drawn.frames = arguments_value(exam->arguments, OPTION_FRAMES);
    } else {
        moments->count = 0;
        for (size_t i = 0; i < trial->remembered.count; i++) {
            ARRAY_PUSH(moments, trial->remembered.items[i]);
        }
    }
    moments_sort(moments);
    return moments->count > 0 || (!exam->update && trial->stored.records.count > 0) ||
           error_set(error, ERROR_INPUT,
                     "the scene has none of the frames that '%s' is for; choose others with --at "
                     "or --frames",
                     trial->folder);
}

static const char *describe_options(const Arguments *arguments, Arena *arena) {
    static const OptionId SHAPING[] = {OPTION_SET, OPTION_ONLY, OPTION_PASS};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(SHAPING); i++) {
        const Words *values = &arguments->values[SHAPING[i]];
        for (size_t k = 0; k < values->count; k++) {
            text = arena_format(arena, "%s%s%s %s", text, text[0] ? " " : "",
                                OPTIONS[SHAPING[i]].name, values->items[k]);
        }
    }
    return text;
}

static bool read_stored(const Exam *exam, Trial *trial, Error *error) {
    // A damaged manifest may be replaced only by one who says again which frames it was for.
    return manifest_read(trial->folder, &trial->stored, error) ||
           (exam->update && names_moments(exam->arguments) && trial->stored.damaged);
}

// One scene, ready to be drawn. It must stay where it is.
typedef struct Sitting {
    Request request;
    Judge judge;
    Trial trial;
} Sitting;

// An option that was given counts for every scene, and the scene's own key otherwise.
static Judge judge_for(const Exam *exam, const Scene *scene) {
    Judge judge = exam->judge;
    if (!arguments_has(exam->arguments, OPTION_TOLERANCE)) {
        judge.tolerance.levels = (int32_t)scene->golden.tolerance;
    }
    if (!arguments_has(exam->arguments, OPTION_MAX_PIXELS)) {
        judge.tolerance.pixels = (int32_t)scene->golden.max_pixels;
    }
    judge.tolerance.ignored = scene->golden.ignored.items;
    judge.tolerance.ignored_count = scene->golden.ignored.count;
    return judge;
}

// Close it whatever the result.
static bool sitting_open(Sitting *sitting, const Exam *exam, const Subject *subject, Text *report,
                         Error *error) {
    Request *request = &sitting->request;
    Trial *trial = &sitting->trial;
    *trial = (Trial){.job = &request->job,
                     .judge = &sitting->judge,
                     .checks_state = arguments_has(exam->arguments, OPTION_STATE),
                     .folder = subject->folder,
                     .owner = subject->owner};
    if (!request_read(request, exam->arguments, subject->path, report, error) ||
        !read_stored(exam, trial, error) || !choose_moments(exam, request, trial, error)) {
        return false;
    }
    const Scene *scene = request->scene;
    sitting->judge = judge_for(exam, scene);
    Manifest *drawn = &trial->drawn;
    build_versions(scene->files.items, scene->files.count, drawn->versions);
    drawn->scene = subject->source;
    drawn->scene_hash = digest_of_scene(scene);
    Text fonts = {0};
    drawn->fonts_hash = digest_of_fonts(scene, &fonts);
    drawn->fonts = fonts.count > 0 ? manifest_path(&drawn->arena, fonts.items) : NULL;
    ARRAY_FREE(&fonts);
    drawn->options = describe_options(exam->arguments, &request->arena);
    trial_name_records(trial);
    return true;
}

static void sitting_close(Sitting *sitting) {
    manifest_free(&sitting->trial.stored);
    manifest_free(&sitting->trial.drawn);
    ARRAY_FREE(&sitting->trial.remembered);
    request_free(&sitting->request);
}

static bool sit(Exam *exam, Trial *trial, Case *test, Error *error) {
    if (exam->approve) {
        return approval_accept(&exam->offers, trial, &exam->changes, test, error);
    }
    if (exam->update) {
        return update_store(trial, &exam->forecast, &exam->changes, test, error);
    }
    return trial_check(trial, test, error) &&
           (case_failures(test) == 0 || approval_offer(trial, test->name, error));
}

static bool try_scene(Exam *exam, const Subject *subject, Case *test, Error *error) {
    if (!exam->update && !approval_withdraw(&exam->judge, subject->name, error)) {
        return false;
    }
    Sitting sitting;
    Text report = {0};
    bool done = sitting_open(&sitting, exam, subject, &report, error);
    if (!done && report.count > 0) {
        text_append(&test->notes, report.items, report.count);
        report.count = 0;
    }
    request_report(&report);
    if (done) {
        done = sit(exam, &sitting.trial, test, error);
        progress_clear();
        if (!exam->approve) {
            farm_report(&sitting.request, exam->arguments);
        }
        test->seconds = progress_elapsed(&sitting.request.bar);
    }
    sitting_close(&sitting);
    return done;
}

static bool try_orphan(Exam *exam, const Subject *subject, Case *test, Error *error) {
    Trial trial = {.judge = &exam->judge, .folder = subject->folder};
    const bool removes = exam->update && !exam->approve && !subject->astray;
    const bool done = manifest_read(subject->folder, &trial.stored, error) &&
                      (removes ? store_remove_all(&trial, &exam->changes, test, error)
                               : exam->update || trial_check_orphan(&trial, test, error));
    if (done && subject->astray) {
        text_format(&test->notes,
                    "%s: its scene is gone from '%s'; if it has moved, run --update on it there, "
                    "and else delete '%s'\n",
                    test->name, trial.stored.scene, subject->folder);
    } else if (done && !removes) {
        text_format(&test->notes, "%s: its scene is gone; --update removes its goldens\n",
                    test->name);
    }
    manifest_free(&trial.stored);
    return done;
}

static void warn_of_size(size_t pictures, double bytes) {
    progress_clear();
    fprintf(stderr,
            "warning: %zu new goldens will take about %.0f MB. To store fewer, stop this with "
            "Ctrl-C and "
            "update again with --at 0,1,end or --frames 0-9, which later runs remember.\n",
            pictures, bytes / 1e6);
}

// A scene that cannot be read is reported when its turn comes.
static void foresee(Exam *exam, const Subject *subject) {
    char *manifest = folder_join(subject->folder, MANIFEST_NAME);
    if (access(manifest, F_OK) != 0 || names_moments(exam->arguments)) {
        Sitting sitting;
        Text report = {0};
        Error error;
        if (sitting_open(&sitting, exam, subject, &report, &error)) {
            update_foresee(&sitting.trial, &exam->forecast);
        }
        ARRAY_FREE(&report);
        sitting_close(&sitting);
    }
    mem_free(manifest);
}

static void try_subject(Exam *exam, const Subject *subject) {
    Case test = {.name = mem_format("%s", subject->name)};
    Error error = {0};
    test.broken = !(subject->path ? try_scene : try_orphan)(exam, subject, &test, &error);
    if (test.broken) {
        case_drop_verdicts(&test); // some were never reached
        exam->results.unfinished = exam->results.unfinished || error.kind == ERROR_SYSTEM;
    }
    if (test.broken && error.message[0]) {
        text_format(&test.notes, "%s: error: %s\n", subject->path ? subject->path : subject->name,
                    error.message);
    }
    verdicts_print(&test);
    ARRAY_PUSH(&exam->results.cases, test);
}

static bool read_options(Exam *exam, Error *error) {
    const Arguments *arguments = exam->arguments;
    const char *goldens = arguments_value(arguments, OPTION_GOLDEN);
    Judge *judge = &exam->judge;
    uint32_t threads = 0;
    if (!goldens) {
        return error_set(error, ERROR_INPUT, "test needs the folder of the goldens: --golden DIR");
    }
    if (!request_threads(arguments, &threads, error) ||
        !verdicts_read_options(arguments, arguments_value(arguments, OPTION_OUTPUT), &exam->arena,
                               judge, error)) {
        return false;
    }
    if (exam->approve && arguments_has(arguments, OPTION_UPDATE)) {
        return error_set(error, ERROR_INPUT, "give --update or --approve, not both");
    }
    if (exam->update && (arguments_has(arguments, OPTION_STATE) || judge->pictures ||
                         judge->reports.junit || judge->reports.json)) {
        return error_set(
            error, ERROR_INPUT,
            "%s judges nothing, so it takes no --state, --report, --junit, --json or -o",
            exam->approve ? "--approve" : "--update");
    }
    if (!judge->pictures) {
        judge->pictures = "out/failures";
        judge->unasked = true;
    }
    exam->results.tolerance = judge->tolerance;
    return true;
}

static ExitStatus conclude_update(const Exam *exam) {
    const Changes *changes = &exam->changes;
    if (!arguments_has(exam->arguments, OPTION_QUIET)) {
        fprintf(stderr, "Goldens stored: %zu; unchanged: %zu; removed: %zu.\n", changes->stored,
                changes->unchanged, changes->removed);
    }
    return results_tally(&exam->results).broken_cases > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}

static bool choose_scenes(Exam *exam, Suite *suite, Error *error) {
    const Words patterns = arguments_list(exam->arguments, OPTION_FILTER, &exam->arena);
    const Words *folders = &exam->arguments->values[OPTION_APPROVE];
    bool fine = suite_filter(suite, patterns.items, patterns.count, error);
    for (size_t i = 0; i < folders->count && fine; i++) {
        fine = approval_gather(&exam->offers, folders->items[i], error);
    }
    if (!fine || !exam->approve) {
        return fine;
    }
    size_t offered = 0;
    for (size_t i = 0; i < suite->scenes.count; i++) {
        if (approval_is_offered(&exam->offers, suite->scenes.items[i].name)) {
            suite->scenes.items[offered++] = suite->scenes.items[i];
        }
    }
    suite->scenes.count = offered;
    return offered > 0 ||
           error_set(error, ERROR_INPUT,
                     "there is nothing to approve: '%s' holds no failure of these scenes",
                     folders->items[0]);
}

static ExitStatus try_suite(Exam *exam, const Suite *suite, Shard shard) {
    for (size_t i = shard.first; i < shard.end && exam->update && !exam->approve; i++) {
        foresee(exam, &suite->scenes.items[i]);
    }
    for (size_t i = shard.first; i < shard.end; i++) {
        try_subject(exam, &suite->scenes.items[i]);
    }
    for (size_t i = 0; i < suite->orphans.count && shard.number == 1; i++) {
        try_subject(exam, &suite->orphans.items[i]);
    }
    const ExitStatus status =
        exam->update ? conclude_update(exam)
                     : verdicts_conclude(exam->arguments, &exam->judge, &exam->results);
    return exam->results.unfinished ? EXIT_UNFINISHED : status;
}

ExitStatus command_test(const Arguments *arguments) {
    verdicts_begin(arguments);
    Exam exam = {
        .arguments = arguments,
        .update =
            arguments_has(arguments, OPTION_UPDATE) || arguments_has(arguments, OPTION_APPROVE),
        .approve = arguments_has(arguments, OPTION_APPROVE),
        .forecast = {.warn = warn_of_size},
        .results = {.title = "pourtrait test", .noun = "scene", .sides = {"Golden", "Drawn now"}}};
    const Words *paths = &arguments->operands;
    Suite suite = {0};
    Shard shard = {0};
    Error error = {0};
    const bool ready = read_options(&exam, &error) &&
                       suite_find(&suite, arguments_value(arguments, OPTION_GOLDEN), paths->items,
                                  paths->count, &error) &&
                       choose_scenes(&exam, &suite, &error) &&
                       farm_shard(arguments, suite.scenes.count, &shard, &error) &&
                       (exam.update || survey_prepare(arguments, &exam.judge, &suite, shard,
                                                      &exam.results, &error));
    const ExitStatus status = ready ? try_suite(&exam, &suite, shard)
                                    : verdicts_abandon(arguments, &error, exam.results.refused);
    results_free(&exam.results);
    approval_free(&exam.offers);
    suite_free(&suite);
    arena_free(&exam.arena);
    return status;
}
