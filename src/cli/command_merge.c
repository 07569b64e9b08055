#include "base/ownership.h"
#include "cli/verdicts.h"
#include "golden/report/merge.h"

static void add_pictures_as_inputs(const Case *test) {
    for (size_t i = 0; i < test->verdicts.count; i++) {
        for (View view = 0; view < VIEW_COUNT; view++) {
            const char *path = test->verdicts.items[i].views[view];
            if (path) {
                ownership_add_input(path, "a shard's results name");
            }
        }
    }
}

ExitStatus command_merge(const Arguments *arguments) {
    verdicts_begin(arguments);
    const Judge judge = {.reports = verdicts_reports(arguments)};
    Results results = {.title = "pourtrait merge", .noun = "scene"};
    merge_results(arguments->operands.items, arguments->operands.count, &results);
    for (size_t i = 0; i < results.cases.count; i++) {
        add_pictures_as_inputs(&results.cases.items[i]);
    }
    Error error;
    const bool claimed = reports_claim(&judge.reports, true, &error);
    for (size_t i = 0; i < results.cases.count && claimed; i++) {
        verdicts_print(&results.cases.items[i]);
    }
    const ExitStatus status = claimed ? verdicts_conclude(arguments, &judge, &results)
                                      : verdicts_abandon(arguments, &error, true);
    results_free(&results);
    return status;
}
