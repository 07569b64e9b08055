// What comparing pictures found, for the terminal, the HTML report and JUnit XML to tell.
#pragma once

#include "base/text.h"
#include "golden/compare/pixels.h"

typedef enum VerdictKind {
    VERDICT_EQUAL,
    VERDICT_TOLERATED,
    // From here on, each is a failure.
    VERDICT_CHANGED,
    VERDICT_RESIZED,
    VERDICT_RETIMED, // animations differ in their delays, or their numbers of frames or plays
    VERDICT_MISSING, // nothing was there to expect
    VERDICT_STALE,   // nothing came that was expected
    VERDICT_STATE,   // the pixels pass, but the state behind them is not the stored one
    VERDICT_ALTERED, // the pixels pass, but the golden is not the one that was stored
    VERDICT_UNREADABLE,
} VerdictKind;

typedef enum View { VIEW_EXPECTED, VIEW_ACTUAL, VIEW_DIFFERENCE, VIEW_COUNT } View;

// On one picture. It owns its strings.
typedef struct Verdict {
    VerdictKind kind;
    char *name;
    char *reason; // NULL unless it failed
    Difference difference;
    char *views[VIEW_COUNT]; // PNG files for the report to show, or NULL
} Verdict;

// On a scene's frames, or on one pair of files. It owns its strings.
typedef struct TestCase {
    char *name;
    ARRAY(Verdict) verdicts;
    Text notes;  // whole lines that explain a failure, say why it is `broken`, or remark on a pass
    bool broken; // it could not be compared
    double seconds;
} TestCase;

// Which part of a run some results are.
typedef struct ShardLabel {
    size_t number, count; // both 0 for a run that was not split
    const char *suite;    // the same for all shards of one run
} ShardLabel;

// In the order, and with the values, of the exit statuses.
typedef enum TestStatus {
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_ERROR,
    STATUS_UNFINISHED,
} TestStatus;

typedef struct Results {
    Arena arena;
    const char *title;
    const char *noun;     // what a case is called
    const char *sides[2]; // what the expected and the actual pictures are called
    Tolerance tolerance;
    ShardLabel shard;
    ARRAY(TestCase) cases;
    Text errors;     // whole lines, on what went wrong with the run and not with a case
    bool refused;    // a file was in the way of an output, so the run must add no file
    bool unfinished; // something failed that is no fault of the input
} Results;

typedef enum ReportFormat {
    REPORT_PAGE,
    REPORT_JUNIT,
    REPORT_JSON,
    REPORT_FORMAT_COUNT
} ReportFormat;

// How pictures are compared, and where the findings go. Each path may be NULL.
typedef struct CompareOptions {
    Tolerance tolerance;
    const char *folder;                       // of --report
    const char *reports[REPORT_FORMAT_COUNT]; // their files
    const char *pictures;                     // the folder for the pictures of failures
    bool pictures_optional; // it is only the default, so one that cannot be written is no error
} CompareOptions;

typedef struct Totals {
    size_t pictures, tolerated, failed_pictures;
    size_t failed_cases, broken_cases;
    bool kept_pictures; // of some failure
} Totals;

// Sets the kind, the difference and the reason. Both pictures have straight pixels.
void verdict_compare(Verdict *verdict, const Picture *expected, const Picture *actual,
                     Tolerance tolerance);
void verdict_fail(Verdict *verdict, VerdictKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool verdict_failed(const Verdict *verdict);

// Adds a line to the notes, with the case's name in front.
void case_note(TestCase *test, const char *format, ...) __attribute__((format(printf, 2, 3)));
size_t case_failures(const TestCase *test);
TestStatus case_status(const TestCase *test);
// A line for each of the first `most` failures, and then the notes.
void case_describe(const TestCase *test, size_t most, Text *out);
void case_drop_verdicts(TestCase *test);

Totals results_totals(const Results *results);
TestStatus results_status(const Results *results);
// One sentence, with no end of line.
void results_summarize(const Results *results, Text *out);
void results_free(Results *results);
