#include "sim/particles/kernels/kernels.h"

#include <stdlib.h>
#include <string.h>

const Kernels *kernels_choose(void) {
    const char *setting = getenv("POURTRAIT_SIMD");
    const Kernels *vector = kernels_avx2() ? kernels_avx2() : kernels_neon();
    return !vector || (setting && strcmp(setting, "off") == 0) ? kernels_plain() : vector;
}
