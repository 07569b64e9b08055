#include "play/build_id.h"

#include <cairo.h>
#include <hb.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/library.h"

const char *const BUILD_PARTS[] = {"pourtrait", "cairo", "pixman", "harfbuzz", "librsvg"};

// Only Cairo links it.
static const char *pixman_version(void) {
    const char *(*version)(void) = NULL;
    const LibrarySymbol symbol = {"pixman_version_string", &version};
    Error absent;
    return library_load("libpixman-1.so.0", &symbol, 1, &absent) && version ? version() : "unknown";
}

static const char *rsvg_version(void) {
    static char text[40];
    const uint32_t *major = NULL, *minor = NULL, *micro = NULL;
    const LibrarySymbol symbols[] = {{"rsvg_major_version", &major},
                                     {"rsvg_minor_version", &minor},
                                     {"rsvg_micro_version", &micro}};
    Error absent;
    if (!library_load("librsvg-2.so.2", symbols, COUNT_OF(symbols), &absent) || !major || !minor ||
        !micro) {
        return "unknown";
    }
    snprintf(text, sizeof text, "%u.%u.%u", *major, *minor, *micro);
    return text;
}

void build_versions(const char *const *files, size_t count,
                    const char *versions[BUILD_PART_COUNT]) {
    bool svg = false;
    for (size_t i = 0; i < count; i++) {
        svg = svg || strcasestr(files[i], ".svg");
    }
    versions[0] = POURTRAIT_VERSION;
    versions[1] = cairo_version_string();
    versions[2] = pixman_version();
    versions[3] = hb_version_string();
    versions[4] = svg ? rsvg_version() : NULL;
}

uint64_t build_digest(void) {
    return hash_bytes(file_digest("/proc/self/exe"), POURTRAIT_VERSION, strlen(POURTRAIT_VERSION));
}
