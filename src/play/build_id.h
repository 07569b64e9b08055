// Which build this is and which libraries it runs with, for whatever it stores and later trusts.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BUILD_PART_COUNT = 5 };

// The program itself, and then the libraries that draw.
extern const char *const BUILD_PARTS[BUILD_PART_COUNT];

// Of those parts, as loaded now. One that is not needed for a scene of these files gets NULL.
void build_versions(const char *const *files, size_t count, const char *versions[BUILD_PART_COUNT]);

// Of the executable's bytes, so two builds differ even if they have one version number.
uint64_t build_digest(void);
