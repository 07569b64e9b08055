// ProRes frames. One that has been brought into line must stay as it is.
#include <string.h>

#include "fuzz.h"
#include "sink/prores.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Bytes whole = {0}, again = {0};
    if (prores_conform(bytes, count, &whole)) {
        REQUIRE(whole.count >= count && prores_conform(whole.items, whole.count, &again));
        REQUIRE(again.count == whole.count && memcmp(again.items, whole.items, whole.count) == 0);
    }
    ARRAY_FREE(&whole);
    ARRAY_FREE(&again);
    return 0;
}
