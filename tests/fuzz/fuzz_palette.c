// Palette files.
#include "asset/swatches.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Bytes file = {mem_copy(bytes, count, 1), count, count};
    Swatches swatches = {0};
    Error error = {0};
    if (swatches_parse("palette", &file, &swatches, &error)) {
        REQUIRE(swatches.count > 0 && swatches.count <= SWATCHES_MOST);
        for (uint32_t i = 0; i < swatches.count; i++) {
            REQUIRE(swatches.colors[i] <= 0xffffffU);
        }
    } else {
        REQUIRE(error.message[0]);
    }
    ARRAY_FREE(&file);
    return 0;
}
