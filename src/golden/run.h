// The work of `test`: compares, updates or approves the goldens of a suite, scene by scene.
#pragma once

#include "golden/approval.h"
#include "golden/update.h"

typedef enum TestMode { TEST_COMPARE, TEST_UPDATE, TEST_APPROVE } TestMode;

// What the command line does for a run. One scene is open at a time.
typedef struct TestHost {
    void *context;
    // The job that the options ask of a scene, or NULL. Its errors and warnings go to `report`.
    Job *(*open)(void *context, const char *path, Text *report, Error *error);
    // Follows every `open`, and returns the seconds since then.
    double (*close)(void *context, bool drew);
    void (*warn)(Text *report); // and empties it
    void (*tell)(const TestCase *test);
} TestHost;

typedef struct TestRun {
    TestMode mode;
    TestHost host;
    CompareOptions options;
    bool levels_given, pixels_given; // these parts of the tolerance replace a scene's own
    bool checks_state;
    Manifest asked;        // only its `at`, `frames` and `options`
    uint64_t options_hash; // of those that all shards must share
    bool owns_pictures;    // no other run shares their folder
    SuiteEntries chosen;   // this shard's scenes, and then for the first shard, the orphans
    Results results;
    Changes changes;
    Forecast forecast;
    Approvals approvals;
} TestRun;

// Adds a case to the results for each that was chosen.
void run_tests(TestRun *run);
