// A web page that holds a bundle's sheets, and plays each clip from its atlas.
#pragma once

#include "sheet/bundle.h"

void viewer_write(const Bundle *bundle, const char *title, Text *out);
bool viewer_is_ours(const char *text);
