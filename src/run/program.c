#include "run/program.h"

#include <cairo.h>
#include <hb.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/library.h"

// Only Cairo links it.
static const char *pixman_version(void) {
    const char *(*version)(void) = NULL;
    const LibrarySymbol symbol = {"pixman_version_string", &version};
    Error absent;
    return library_load("libpixman-1.so.0", &symbol, 1, &absent) && version ? version() : "unknown";
}

void program_parts(ProgramPart parts[PROGRAM_PART_COUNT]) {
    parts[0] = (ProgramPart){"pourtrait", POURTRAIT_VERSION};
    parts[1] = (ProgramPart){"cairo", cairo_version_string()};
    parts[2] = (ProgramPart){"pixman", pixman_version()};
    parts[3] = (ProgramPart){"harfbuzz", hb_version_string()};
}

uint64_t program_digest(void) {
    return hash_bytes(file_digest("/proc/self/exe"), POURTRAIT_VERSION, strlen(POURTRAIT_VERSION));
}
