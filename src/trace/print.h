// A frame's traced values as JSON and as CSV.
#pragma once

#include "frame/frame.h"
#include "trace/table.h"

// Each appends one line.
void trace_json(const Scene *scene, const Frame *frame, bool points, Text *out);
void trace_csv_header(const Scene *scene, Text *out);
void trace_csv(const Scene *scene, const Frame *frame, Text *out);

// What a sheet shows, and where in its pixels.
typedef struct TraceView {
    const void *context;
    bool (*shows)(const void *context, uint32_t object);
    Vec2 (*project)(const void *context, const Frame *frame, Vec2 point);
} TraceView;

// Adds a sheet's values to an open JSON object.
void trace_sheet(const Scene *scene, const Frame *frame, const TraceView *view, Text *out);
// As sheet data has them: to four decimals.
void trace_sheet_number(Text *out, const char *key, double value);
void trace_sheet_point(Text *out, const char *key, Vec2 point);
