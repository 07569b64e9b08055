#include "cli/verdicts.h"

#include <stdio.h>
#include <string.h>

#include "base/folder.h"
#include "base/ownership.h"

enum { MOST_LINES_OF_A_KIND = 10 };

Reports verdicts_reports(const Arguments *arguments) {
    return (Reports){arguments_value(arguments, OPTION_REPORT),
                     arguments_value(arguments, OPTION_JUNIT),
                     arguments_value(arguments, OPTION_JSON)};
}

// With no error, the run is only starting.
static void retract(const Arguments *arguments, const Error *error, bool create) {
    // What `merge` reads looks just like what it writes.
    for (size_t i = 0; i < arguments->operands.count; i++) {
        ownership_add_input(arguments->operands.items[i], "is an input");
    }
    char *title = mem_format("pourtrait %s", arguments->command->name);
    Results results = results_pending(title);
    if (error) {
        results.unfinished = error->kind != ERROR_INPUT;
        results.errors.count = 0;
        text_format(&results.errors, "%s\n", error->message);
    }
    const Reports reports = verdicts_reports(arguments);
    const char *goldens = arguments_value(arguments, OPTION_GOLDEN);
    const bool stray = goldens && reports.page && folder_holds(goldens, reports.page);
    reports_retract(&reports, &results, create && !stray);
    results_free(&results);
    mem_free(title);
}

void verdicts_begin(const Arguments *arguments) {
    retract(arguments, NULL, false);
}

ExitStatus verdicts_abandon(const Arguments *arguments, const Error *error, bool refused) {
    retract(arguments, error, !refused);
    return command_status(error);
}

bool verdicts_read_options(const Arguments *arguments, const char *pictures, Arena *arena,
                           Judge *judge, Error *error) {
    *judge = (Judge){.pictures = pictures, .reports = verdicts_reports(arguments)};
    if (!pictures && judge->reports.page) {
        char *path = folder_join(judge->reports.page, REPORTS_PICTURES);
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
    for (const char *line = results->errors.items; line && *line; line = strchr(line, '\n') + 1) {
        fprintf(stderr, "pourtrait: error: %.*s\n", (int32_t)strcspn(line, "\n"), line);
    }
    if (!reports_publish(&judge->reports, results, &error)) {
        return verdicts_abandon(arguments, &error, false);
    }
    if (!arguments_has(arguments, OPTION_QUIET)) {
        Text summary = {0};
        results_summarize(results, &summary);
        if (judge->reports.page) {
            char *page = folder_join(judge->reports.page, REPORTS_PAGE);
            text_format(&summary, " The report is %s", page);
            mem_free(page);
        } else if (judge->pictures && has_pictures(results)) {
            text_format(&summary, " The pictures are in %s", judge->pictures);
        }
        fprintf(stderr, "%s\n", summary.items);
        ARRAY_FREE(&summary);
    }
    return (ExitStatus)results_standing(results);
}
