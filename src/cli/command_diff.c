#include "base/folder.h"
#include "cli/request.h"
#include "cli/verdicts.h"
#include "golden/diff.h"
#include "sink/frames.h"

ExitStatus command_diff(const Arguments *arguments) {
    verdicts_begin(arguments);
    const char *const *paths = arguments->operands.items;
    const char *output = arguments_value(arguments, OPTION_OUTPUT);
    const bool folders = folder_exists(paths[0]);
    Arena arena = {0};
    Error error = {0};
    Judge judge;
    Diff diff = {{paths[0], paths[1]}, &judge, folders ? NULL : output, 0};
    Results results = {.title = "pourtrait diff", .noun = "pair", .sides = {paths[0], paths[1]}};
    const bool done =
        verdicts_read_options(arguments, folders ? output : NULL, &arena, &judge, &error) &&
        (!diff.picture || frames_is_still(output) ||
         error_set(&error, ERROR_INPUT,
                   "the difference of two files is one PNG file, so '%s' must end in .png",
                   output)) &&
        request_threads(arguments, &diff.threads, &error) && diff_run(&diff, &results, &error);
    results.tolerance = judge.tolerance;
    for (size_t i = 0; i < results.cases.count; i++) {
        verdicts_print(&results.cases.items[i]);
    }
    const ExitStatus status = done ? verdicts_conclude(arguments, &judge, &results)
                                   : verdicts_abandon(arguments, &error, results.refused);
    results_free(&results);
    arena_free(&arena);
    return status;
}
