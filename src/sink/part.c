#include "sink/part.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *part_label(Arena *arena, Part part) {
    return arena_format(
        arena, "pourtrait frames %" PRId64 "-%" PRId64 " of %" PRId64 " at %d/%d from %016" PRIx64,
        part.first, part.end - 1, part.total, part.rate_frames, part.rate_seconds, part.video);
}

bool part_read(const char *label, Part *part) {
    static const char *const LEADS[] = {"pourtrait frames ", "-", " of ", " at ", "/", " from "};
    uint64_t numbers[COUNT_OF(LEADS)];
    for (size_t i = 0; i < COUNT_OF(LEADS); i++) {
        const bool last = i + 1 == COUNT_OF(LEADS);
        if (strncmp(label, LEADS[i], strlen(LEADS[i])) != 0) {
            return false;
        }
        char *rest = NULL;
        numbers[i] = strtoull(label + strlen(LEADS[i]), &rest, last ? 16 : 10);
        label = rest;
        if (!last && numbers[i] > INT32_MAX) {
            return false;
        }
    }
    *part = (Part){numbers[5],          (int64_t)numbers[0], (int64_t)numbers[1] + 1,
                   (int64_t)numbers[2], (int32_t)numbers[3], (int32_t)numbers[4]};
    return part->first < part->end && part->end <= part->total && part->rate_frames > 0 &&
           part->rate_seconds > 0;
}
