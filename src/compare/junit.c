#include "compare/junit.h"

#include <string.h>

#include "base/escape.h"

enum { MOST_LINES = 1000 };

static void append_problem(const Case *test, Text *out) {
    const char *element = test->broken ? "error" : "failure";
    Text lines = {0};
    case_describe(test, MOST_LINES, &lines);
    // Services show the message in a list, so it is the line that says the most.
    const char *first = test->notes.count > 0 ? test->notes.items : lines.items;
    char *message = mem_format("%.*s", (int32_t)strcspn(first, "\n"), first);
    text_format(out, "      <%s message=\"", element);
    escape_xml(out, message);
    text_format(out, "\">");
    escape_xml(out, lines.items);
    text_format(out, "</%s>\n", element);
    mem_free(message);
    ARRAY_FREE(&lines);
}

static void append_case(const Results *results, const Case *test, Text *out) {
    text_format(out, "    <testcase classname=\"%s\" name=\"", results->title);
    escape_xml(out, test->name);
    text_format(out, "\" time=\"%.3f\"", test->seconds);
    if (test->broken || case_failures(test) > 0) {
        text_format(out, ">\n");
        append_problem(test, out);
        text_format(out, "    </testcase>\n");
    } else {
        text_format(out, "/>\n");
    }
}

void junit_compose(const Results *results, Text *out) {
    const Tally tally = results_tally(results);
    double seconds = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        seconds += results->cases.items[i].seconds;
    }
    char *counts = mem_format(
        "name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", results->title,
        results->cases.count, tally.failed_cases, tally.broken_cases, seconds);
    text_format(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n", counts);
    text_format(out, "  <testsuite %s>\n", counts);
    for (size_t i = 0; i < results->cases.count; i++) {
        append_case(results, &results->cases.items[i], out);
    }
    text_format(out, "  </testsuite>\n</testsuites>\n");
    mem_free(counts);
}
