// Whatever file lies where an output is to go.
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "sink/signature.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const int descriptor = memfd_create("output", 0);
    REQUIRE(write(descriptor, bytes, count) == (ssize_t)count);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    const bool ours = signature_is_ours(path, NULL);
    REQUIRE(ours || !signature_png_starts_with(path, 0));
    close(descriptor);
    return 0;
}
