// Gives a merged report what a whole run leaves in its own: the pictures of the failures, and the
// records that --approve reads.
#pragma once

#include "golden/report/reports.h"

// Makes the shards' files inputs, claims the reports, and copies those files into the page's
// folder. Files that are gone are left out. A refusal comes before any change.
bool collect_failures(const Results *results, const CompareOptions *options, Error *error);
