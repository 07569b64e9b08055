#include "sink/part.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARIES_LEAD "; drawn by "
#define FONTS_LEAD "; fonts "

const char *part_label(Arena *arena, Part part) {
    return arena_format(arena,
                        "pourtrait frames %" PRId64 "-%" PRId64 " of %" PRId64
                        " at %d/%d from %016" PRIx64 LIBRARIES_LEAD "%s" FONTS_LEAD "%016" PRIx64
                        " %s",
                        part.first, part.end - 1, part.total, part.rate_frames, part.rate_seconds,
                        part.video, part.libraries, part.fonts, part.font_names);
}

// The end of a label, which 0.1.0 did not write.
static void read_machine(const char *label, Part *part) {
    const char *libraries = strstr(label, LIBRARIES_LEAD);
    const char *fonts = libraries ? strstr(libraries, FONTS_LEAD) : NULL;
    if (fonts) {
        libraries += strlen(LIBRARIES_LEAD);
        snprintf(part->libraries, sizeof part->libraries, "%.*s", (int32_t)(fonts - libraries),
                 libraries);
        char *names = NULL;
        part->fonts = strtoull(fonts + strlen(FONTS_LEAD), &names, 16);
        snprintf(part->font_names, sizeof part->font_names, "%s", names + strspn(names, " "));
    }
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
    *part = (Part){.video = numbers[5],
                   .first = (int64_t)numbers[0],
                   .end = (int64_t)numbers[1] + 1,
                   .total = (int64_t)numbers[2],
                   .rate_frames = (int32_t)numbers[3],
                   .rate_seconds = (int32_t)numbers[4]};
    read_machine(label, part);
    return part->first < part->end && part->end <= part->total && part->rate_frames > 0 &&
           part->rate_seconds > 0;
}

static const char *fonts_of(const Part *part) {
    return part->fonts != 0 ? part->font_names : "none of the machine's";
}

bool part_matches(const Part *a, const char *a_path, const Part *b, const char *b_path,
                  Error *error) {
    if (a->video != b->video) {
        return error_set(
            error, ERROR_INPUT,
            "'%s' and '%s' are from different scenes, options or versions of pourtrait", a_path,
            b_path);
    }
    if (strcmp(a->libraries, b->libraries) != 0) {
        return error_set(error, ERROR_INPUT,
                         "'%s' and '%s' were drawn by different libraries (%s; against %s); render "
                         "every part with the same ones",
                         a_path, b_path, a->libraries, b->libraries);
    }
    if (a->fonts != b->fonts) {
        const bool alike = strcmp(a->font_names, b->font_names) == 0;
        return error_set(error, ERROR_INPUT,
                         "'%s' and '%s' were drawn with different fonts (%s; against %s); give "
                         "every machine the same fonts, or name a font's file in 'font'",
                         a_path, b_path, fonts_of(a),
                         alike ? "other versions of them" : fonts_of(b));
    }
    return true;
}
