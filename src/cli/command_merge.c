#include "cli/verdicts.h"
#include "golden/collect.h"
#include "golden/report/merge.h"

ExitStatus command_merge(const Arguments *arguments) {
    verdicts_begin(arguments);
    const Judge judge = {.reports = verdicts_reports(arguments)};
    Results results = {.title = "pourtrait merge", .noun = "scene"};
    merge_results(arguments->operands.items, arguments->operands.count, &results);
    Error error;
    const bool claimed = collect_failures(&results, &judge.reports, &error);
    for (size_t i = 0; i < results.cases.count && claimed; i++) {
        verdicts_print(&results.cases.items[i]);
    }
    const ExitStatus status = claimed ? verdicts_conclude(arguments, &judge, &results)
                                      : verdicts_abandon(arguments, &error, true);
    results_free(&results);
    return status;
}
