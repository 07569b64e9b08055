// Tells by a file's content whether one of our sinks wrote it, in this release or an earlier one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Of any picture or video. It serves as a Title's `is_ours` (base/ownership.h), with no context.
bool signature_is_ours(const char *path, const void *context);
// Whether it is a PNG file of ours whose top row is all of one opaque colour.
bool signature_png_starts_with(const char *path, uint32_t rrggbb);
