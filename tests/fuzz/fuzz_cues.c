// A .srt or .vtt file.
#include "fuzz.h"
#include "scene/read/annotation/cue_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Report report = {0};
    FileCues cues = {0};
    const Source *source = source_of_prose(&report, "a.srt", (const char *)bytes, count);
    if (source) {
        cue_file_parse(&report, source, (FontStyle){0}, &report.arena, &cues);
    }
    for (size_t i = 0; i < cues.count; i++) {
        REQUIRE(cues.items[i].from < cues.items[i].to && cues.items[i].markup.count > 0);
        REQUIRE(i == 0 || cues.items[i - 1].to <= cues.items[i].from);
    }
    ARRAY_FREE(&cues);
    report_free(&report);
    return 0;
}
