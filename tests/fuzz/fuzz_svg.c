// The outlines of an SVG file.
#include "asset/svg/area.h"
#include "fuzz.h"

static void trace(const SvgDocument *document, const SvgElement *part, Unfilled unfilled) {
    Drawing drawing = {0};
    Error error = {0};
    if (svg_area(document, part, unfilled, &drawing, &error)) {
        double area = 0;
        for (size_t i = 0; i < drawing.area.ends.count; i++) {
            REQUIRE(loops_get(&drawing.area, i).count >= 3);
            area += outline_area(loops_get(&drawing.area, i));
        }
        REQUIRE(drawing.area.ends.count == 0 || (area > 0 && isfinite(area)));
    } else {
        REQUIRE(error.kind == ERROR_INPUT);
    }
    drawing_free(&drawing);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    Error error = {0};
    SvgDocument *document = svg_parse("fuzz.svg", (const char *)bytes, count, &error);
    if (document) {
        trace(document, NULL, UNFILLED_IS_STROKE);
        trace(document, svg_find_part(document, "a", &error), UNFILLED_ENCLOSES);
    }
    REQUIRE(document || error.kind == ERROR_INPUT);
    svg_free(document);
    return 0;
}
