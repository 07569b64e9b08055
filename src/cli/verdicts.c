#include "cli/verdicts.h"

#include <stdio.h>

#include "base/folder.h"

enum { MOST_LINES_OF_A_KIND = 10 };

bool verdicts_read_options(const Arguments *arguments, const char *pictures, Arena *arena,
                           Judge *judge, Error *error) {
    *judge = (Judge){.pictures = pictures,
                     .report = arguments_value(arguments, OPTION_REPORT),
                     .junit = arguments_value(arguments, OPTION_JUNIT)};
    if (!pictures && judge->report) {
        char *path = folder_join(judge->report, "pictures");
        judge->pictures = arena_format(arena, "%s", path);
        mem_free(path);
    }
    if (arguments->values[OPTION_OUTPUT].count > 1) {
        return error_set(error, ERROR_INPUT, "give -o once");
    }
    return arguments_integer(arguments, OPTION_TOLERANCE, 0, 255, &judge->tolerance.levels,
                             error) &&
           arguments_integer(arguments, OPTION_MAX_PIXELS, 0, INT32_MAX, &judge->tolerance.pixels,
                             error);
}

void verdicts_print(const Case *test) {
    Text lines = {0};
    case_describe(test, MOST_LINES_OF_A_KIND, &lines);
    // The exit status tells the result even if nobody is reading.
    FILE *stream = test->broken ? stderr : stdout;
    fputs(lines.items, stream);
    fflush(stream);
    ARRAY_FREE(&lines);
}

static bool has_pictures(const Results *results) {
    for (size_t i = 0; i < results->cases.count; i++) {
        const Case *test = &results->cases.items[i];
        for (size_t k = 0; k < test->verdicts.count; k++) {
            char *const *views = test->verdicts.items[k].views;
            if (views[VIEW_EXPECTED] || views[VIEW_ACTUAL]) {
                return true;
            }
        }
    }
    return false;
}

ExitStatus verdicts_conclude(const Arguments *arguments, const Judge *judge,
                             const Results *results) {
    Error error;
    if (!judge_publish(judge, results, &error)) {
        return command_status(&error);
    }
    if (!arguments_has(arguments, OPTION_QUIET)) {
        Text summary = {0};
        results_summarize(results, &summary);
        if (judge->report) {
            char *page = folder_join(judge->report, JUDGE_PAGE);
            text_format(&summary, " The report is %s", page);
            mem_free(page);
        } else if (has_pictures(results)) {
            text_format(&summary, " The pictures are in %s", judge->pictures);
        }
        fprintf(stderr, "%s\n", summary.items);
        ARRAY_FREE(&summary);
    }
    const Tally tally = results_tally(results);
    return tally.broken_cases > 0   ? EXIT_BAD_INPUT
           : tally.failed_cases > 0 ? EXIT_DIFFERENT
                                    : EXIT_DONE;
}
