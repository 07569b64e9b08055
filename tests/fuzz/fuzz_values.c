// Numbers with units, and CSS colours.
#include "fuzz.h"
#include "keys/css_color.h"
#include "keys/quantity.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const Measure *const measures[] = {&MEASURE_PLAIN,    &MEASURE_SHARE,        &MEASURE_LENGTH,
                                       &MEASURE_ANGLE,    &MEASURE_ACCELERATION, &MEASURE_FLOW,
                                       &MEASURE_VISCOSITY};
    char *text = fuzz_text(bytes, count);
    Arena arena = {0};
    for (size_t i = 0; i < sizeof measures / sizeof(Measure *); i++) {
        double value = 0;
        if (quantity_read(text, measures[i], &value)) {
            REQUIRE(isfinite(value) && quantity_text(&arena, value)[0]);
        }
    }
    Color color;
    if (css_color_parse(text, &color)) {
        const double channels[] = {color.r, color.g, color.b, color.a};
        for (size_t i = 0; i < COUNT_OF(channels); i++) {
            REQUIRE(channels[i] >= 0 && channels[i] <= 1);
        }
    }
    arena_free(&arena);
    mem_free(text);
    return 0;
}
