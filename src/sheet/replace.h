// Puts a bundle in the place of an earlier export. -o names the first page and its lists of frames.
// Any other file is ours only if its content says so.
#pragma once

#include "sheet/bundle.h"

// Without -o, nothing is `named`. Further pages that are gone, and files that refer to them, are
// removed unless they were edited; the summary gets a line for each.
bool bundle_replace(const Bundle *bundle, bool named, Text *warnings, Text *summary, Error *error);
