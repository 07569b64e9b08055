// The results of several shards as those of one run.
#pragma once

#include "golden/report/verdict.h"

// Reads files that --json wrote. One that cannot be read, and a shard that is missing, doubled or
// from another run, adds a line to the errors of `merged`, which then cannot pass.
void merge_results(const char *const *paths, size_t count, Results *merged);
