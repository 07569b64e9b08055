#include "base/archive.h"

#include <string.h>

#include "base/hash.h"

void bytes_append(Bytes *bytes, const void *more, size_t count) {
    const size_t start = bytes->count;
    ARRAY_RESIZE(bytes, start + count);
    if (count > 0) {
        memcpy(bytes->items + start, more, count);
    }
}

void archive_bytes(Archive *archive, void *bytes, size_t count) {
    if (count == 0) {
        return;
    }
    if (archive->mode == ARCHIVE_HASH) {
        archive->hash = hash_bytes(archive->hash, bytes, count);
    } else if (archive->mode == ARCHIVE_SAVE) {
        bytes_append(archive->saved, bytes, count);
    } else if (count > archive->left) {
        archive->damaged = true;
        memset(bytes, 0, count);
    } else {
        memcpy(bytes, archive->next, count);
        archive->next += count;
        archive->left -= count;
    }
}

size_t archive_count(Archive *archive, size_t count, size_t item_size) {
    uint64_t stored = count;
    ARCHIVE_VALUE(archive, stored);
    if (archive->mode == ARCHIVE_RESTORE && stored > archive->left / item_size) {
        archive->damaged = true;
        return 0;
    }
    return (size_t)stored;
}
