// What `test` does with the whole suite before it compares: it finds out which files it reads,
// refuses outputs that would cost one, and makes the hash by which `merge` knows the shards of a
// run.
#pragma once

#include "golden/run.h"

// It ends as reports_prepare() does.
bool preflight_run(TestRun *run, const Suite *suite, Error *error);
