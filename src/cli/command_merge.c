#include "cli/verdicts.h"
#include "compare/merge.h"

ExitStatus command_merge(const Arguments *arguments) {
    verdicts_begin(arguments);
    const Judge judge = {.reports = verdicts_reports(arguments)};
    Error error;
    if (!reports_claim(&judge.reports, true, &error)) {
        return verdicts_abandon(arguments, &error, true);
    }
    Results results = {.title = "pourtrait merge", .noun = "scene"};
    merge_results(arguments->operands.items, arguments->operands.count, &results);
    for (size_t i = 0; i < results.cases.count; i++) {
        verdicts_print(&results.cases.items[i]);
    }
    const ExitStatus status = verdicts_conclude(arguments, &judge, &results);
    results_free(&results);
    return status;
}
