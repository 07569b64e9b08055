// Finds where a vessel that was drawn in a file is open.
#pragma once

#include "scene/read/figure.h"

// Leaves `figure` one line from rim to rim, or reports at `span` why it is no vessel.
bool mouth_open(Loader *loader, Span span, Figure *figure, bool closed);
