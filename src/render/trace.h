// A frame's numbers as text. Volumes are printed from their integers, so the ledger adds up to the
// last digit.
#pragma once

#include "frame/frame.h"
#include "scene/scene.h"

// Each appends one line.
void trace_json(const Scene *scene, const Frame *frame, bool points, Text *out);
void trace_csv_header(const Scene *scene, Text *out);
void trace_csv(const Scene *scene, const Frame *frame, Text *out);
