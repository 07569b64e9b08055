// From a spec to files: bakes each variant, lays the sheets out, and writes them.
#pragma once

#include "sheet/spec.h"

// Nothing is written unless all of it can be made. The summary gets a line for each file.
bool sheet_export(const SheetSpec *spec, Text *warnings, Text *summary, Error *error);
