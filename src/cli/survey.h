// What `test` finds out about the whole suite before it draws: which files it reads, and a hash by
// which `merge` knows the shards of one run.
#pragma once

#include "cli/farm.h"
#include "golden/report/judge.h"
#include "golden/suite.h"

// Labels the results with the shard, and then does what `judge_prepare` does.
bool survey_prepare(const Arguments *arguments, const Judge *judge, const Suite *suite, Shard shard,
                    Results *results, Error *error);
