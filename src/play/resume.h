// Lets a render skip the files that an earlier one finished. Each file that is written gets a mark:
// a hash of what was asked for and of the file's bytes. The mark is an extended attribute, so the
// file and its folder look the same whichever build or shard wrote them.
#pragma once

#include "play/moments.h"

typedef struct Resume {
    uint64_t key; // covers the scene, the options and the program
    // Whether to skip. Then, on a file system with no extended attributes, marks are also kept in a
    // hidden folder beside the files.
    bool wanted;
    size_t skipped; // counts files
} Resume;

// Whether some render set its attribute on the file, which may have been written into since.
bool resume_has_marked(const char *path);

// As sink_open(), for a sink that will be offered `moments`. Both must outlive it.
Sink *resume_open(Resume *resume, const Moments *moments, SinkSettings settings, Error *error);
