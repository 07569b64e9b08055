// The results that `merge` reads, and the reports that it makes of them.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "golden/report/junit.h"
#include "golden/report/merge.h"
#include "golden/report/page.h"
#include "golden/report/results_json.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const int descriptor = memfd_create("results", 0);
    REQUIRE(write(descriptor, bytes, count) == (ssize_t)count);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    Results results = {.title = "pourtrait merge", .noun = "scene"};
    merge_results((const char *[]){path}, 1, &results);
    REQUIRE(results_status(&results) != STATUS_PASSED || results.cases.count > 0);
    Text text = {0};
    junit_compose(&results, &text);
    page_compose(&results, &text);
    results_json_compose(&results, "merged.json", &text);
    ARRAY_FREE(&text);
    results_free(&results);
    close(descriptor);
    return 0;
}
