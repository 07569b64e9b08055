#include <stdio.h>
#include <string.h>

#include "base/folder.h"
#include "cli/farm.h"
#include "cli/verdicts.h"
#include "run/golden/suite.h"
#include "run/golden/trial.h"
#include "scene/digest.h"

typedef struct Exam {
    const Arguments *arguments;
    bool update;
    Arena arena;
    Judge judge;
    Results results;
    Changes changes;
    bool unfinished; // something failed that is no fault of the input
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
           (exam->update && names_moments(exam->arguments) && !trial->stored.newer);
}

static bool try_scene(Exam *exam, const Subject *subject, Case *test, Error *error) {
    const Arguments *arguments = exam->arguments;
    Request request;
    Text report = {0};
    Trial trial = {.job = &request.job, .judge = &exam->judge, .folder = subject->folder};
    bool done = request_read(&request, arguments, subject->path, &report, error);
    if (!done && report.count > 0) {
        text_append(&test->notes, report.items, report.count);
        report.count = 0;
    }
    request_report(&report);
    done =
        done && read_stored(exam, &trial, error) && choose_moments(exam, &request, &trial, error);
    if (done) {
        program_versions(request.scene->files.items, request.scene->files.count,
                         trial.drawn.versions);
        trial.drawn.scene = subject->source;
        trial.drawn.scene_hash = digest_of_scene(request.scene);
        trial.drawn.options = describe_options(arguments, &request.arena);
        done = exam->update ? trial_update(&trial, &exam->changes, error)
                            : trial_check(&trial, test, error);
        progress_clear();
        farm_report(&request, arguments);
        test->seconds = progress_elapsed(&request.bar);
    }
    manifest_free(&trial.stored);
    manifest_free(&trial.drawn);
    ARRAY_FREE(&trial.remembered);
    request_free(&request);
    return done;
}

static void try_subject(Exam *exam, const Subject *subject) {
    Case test = {.name = mem_format("%s", subject->name)};
    Error error = {0};
    if (subject->path) {
        test.broken = !try_scene(exam, subject, &test, &error);
    } else if (exam->update) {
        test.broken = !trial_remove_orphan(subject->folder, &exam->changes, &error);
    } else {
        test.broken = !trial_check_orphan(&exam->judge, subject->folder, &test, &error);
    }
    if (test.broken) {
        case_drop_verdicts(&test); // some were never reached
        exam->unfinished = exam->unfinished || error.kind == ERROR_SYSTEM;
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
    if (exam->update && (judge->pictures || judge->junit)) {
        return error_set(error, ERROR_INPUT,
                         "--update judges nothing, so it takes no --report, --junit or -o");
    }
    if (!judge->pictures) {
        judge->pictures = "out/failures";
        judge->unasked = true;
    }
    exam->results.tolerance = judge->tolerance;
    return !(folder_holds(goldens, judge->pictures) && folder_holds(judge->pictures, goldens)) ||
           error_set(error, ERROR_INPUT,
                     "the pictures of failures cannot go among the goldens in '%s'; choose another "
                     "folder with -o",
                     goldens);
}

static ExitStatus conclude_update(const Exam *exam) {
    const Changes *changes = &exam->changes;
    if (!arguments_has(exam->arguments, OPTION_QUIET)) {
        fprintf(stderr, "Goldens stored: %zu; unchanged: %zu; removed: %zu.\n", changes->stored,
                changes->unchanged, changes->removed);
    }
    return results_tally(&exam->results).broken_cases > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}

static ExitStatus try_suite(Exam *exam, const Suite *suite, Shard shard) {
    for (size_t i = shard.first; i < shard.end; i++) {
        try_subject(exam, &suite->scenes.items[i]);
    }
    for (size_t i = 0; i < suite->orphans.count && shard.number == 1; i++) {
        try_subject(exam, &suite->orphans.items[i]);
    }
    const ExitStatus status =
        exam->update ? conclude_update(exam)
                     : verdicts_conclude(exam->arguments, &exam->judge, &exam->results);
    return exam->unfinished ? EXIT_UNFINISHED : status;
}

ExitStatus command_test(const Arguments *arguments) {
    Exam exam = {
        .arguments = arguments,
        .update = arguments_has(arguments, OPTION_UPDATE),
        .results = {.title = "pourtrait test", .noun = "scene", .sides = {"Golden", "Drawn now"}}};
    const Words *paths = &arguments->operands;
    Suite suite = {0};
    Shard shard = {0};
    Error error = {0};
    const bool ready = read_options(&exam, &error) &&
                       suite_find(&suite, arguments_value(arguments, OPTION_GOLDEN), paths->items,
                                  paths->count, &error) &&
                       farm_shard(arguments, suite.scenes.count, &shard, &error);
    const ExitStatus status = ready ? try_suite(&exam, &suite, shard) : command_status(&error);
    results_free(&exam.results);
    suite_free(&suite);
    arena_free(&exam.arena);
    return status;
}
