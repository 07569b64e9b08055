// One walk over some state that saves it, restores it or hashes it, so the three cannot disagree.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

typedef ARRAY(uint8_t) Bytes;

void bytes_append(Bytes *bytes, const void *more, size_t count);

typedef enum ArchiveMode { ARCHIVE_SAVE, ARCHIVE_RESTORE, ARCHIVE_HASH } ArchiveMode;

typedef struct Archive {
    ArchiveMode mode;
    Bytes *saved;        // ARCHIVE_SAVE appends to this
    const uint8_t *next; // ARCHIVE_RESTORE reads `left` bytes from here
    size_t left;
    bool damaged; // a restore ran out of bytes, and gave zeros
    uint64_t hash;
} Archive;

// The bytes must hold no pointers and no padding.
void archive_bytes(Archive *archive, void *bytes, size_t count);
// Passes `count` through, or restores one that the remaining bytes can supply at `item_size` each.
size_t archive_count(Archive *archive, size_t count, size_t item_size);

#define ARCHIVE_VALUE(archive, value) archive_bytes(archive, &(value), sizeof(value))
#define ARCHIVE_ARRAY(archive, array)                                                              \
    do {                                                                                           \
        ARRAY_RESIZE(array, archive_count(archive, (array)->count, ARRAY_ITEM_SIZE(array)));       \
        archive_bytes(archive, (array)->items, (array)->count *ARRAY_ITEM_SIZE(array));            \
    } while (0)
