// The frames of an APNG file. Checksums are put right first, or no change would get past them.
#include <libdeflate.h>
#include <png.h>

#include "asset/animation.h"
#include "fuzz.h"

static void mend_checksums(Bytes *file) {
    for (size_t at = 8; at + 12 <= file->count;) {
        const size_t length = png_get_uint_32(file->items + at);
        if (length > file->count - at - 12) {
            return;
        }
        png_save_uint_32(file->items + at + 8 + length,
                         libdeflate_crc32(0, file->items + at + 4, length + 4));
        at += 12 + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Bytes file = {0};
    bytes_append(&file, bytes, count);
    mend_checksums(&file);
    Animation animation;
    Error error = {0};
    bool played = animation_open(&animation, "fuzz.apng", &file, &error);
    if (played) {
        const bool sound = animation_verify(&animation, &error);
        while (played && animation.next < animation.frames.count) {
            played = animation_advance(&animation, &error);
        }
        REQUIRE(played == sound);
    }
    REQUIRE(played ? animation.canvas.pixels != NULL : error.kind == ERROR_INPUT);
    animation_close(&animation);
    ARRAY_FREE(&file);
    return 0;
}
