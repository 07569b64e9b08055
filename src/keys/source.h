// The text of a scene file, places in it, and the errors and warnings that point at them.
#pragma once

#include <stdbool.h>

#include "base/text.h"

typedef struct Source {
    const char *label;  // names it in messages
    const char *folder; // what the files that it names are relative to: "" or ending in '/'
    const char *text;   // UTF-8, with lines that end in '\n'
    size_t length;
    const uint32_t *lines; // where each starts
    uint32_t line_count;
    uint32_t order; // messages are sorted by this first
} Source;

// Lines and columns count from 0, and columns and widths are in characters.
typedef struct Span {
    const Source *source;
    uint32_t line, column, width;
} Span;

// All zeros is empty.
typedef struct Report {
    Arena arena; // holds the sources, their nodes and the messages
    ARRAY(struct Message) messages;
    size_t errors;      // counts those that were not kept, too
    bool system_failed; // one of them is the machine's fault, such as a missing library
    uint32_t sources;
    size_t values; // read or merged so far, in all sources
} Report;

// Takes UTF-8, or UTF-16 with a byte-order mark, with any line ends. Reports other bytes, and
// returns NULL.
Source *source_create(Report *report, const char *path, const char *bytes, size_t count);
// The same for a file that is not YAML, whose lines may start with any kind of space.
Source *source_of_prose(Report *report, const char *path, const char *bytes, size_t count);
// From a column to the end of its line, which is a '\n' or a NUL.
const char *source_text_at(Span span);

// Returns false, for `return report_error(...)`.
bool report_error(Report *report, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(Report *report, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Whether further messages would only be counted, and so are not worth a search for suggestions.
bool report_is_full(const Report *report);
// In file order, each with its source line.
void report_print(Report *report, Text *out);
void report_free(Report *report);
