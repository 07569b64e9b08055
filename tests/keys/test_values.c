// Numbers with units, and CSS colours.
#include "keys/css_color.h"
#include "keys/quantity.h"
#include "support/check.h"

static void units_convert_exactly(void **state) {
    static const struct {
        const char *text;
        const Measure *measure;
        double value;
    } CASES[] = {
        {"20mm", &MEASURE_LENGTH, 2},       {"1.5 m", &MEASURE_LENGTH, 150},
        {"2in", &MEASURE_LENGTH, 5.08},     {"−3\u00a0CM", &MEASURE_LENGTH, -3},
        {"0.3l", &MEASURE_VOLUME, 300},     {"2 cm³", &MEASURE_VOLUME, 2},
        {"250ms", &MEASURE_TIME, 0.25},     {"1/120", &MEASURE_TIME, 1.0 / 120},
        {"1/2 min", &MEASURE_TIME, 30},     {"90deg", &MEASURE_ANGLE, 90},
        {"+45°", &MEASURE_ANGLE, 45},       {"2l/s", &MEASURE_FLOW, 2000},
        {"6 L/min", &MEASURE_FLOW, 100},    {"36km/h", &MEASURE_SPEED, 1000},
        {"10rpm", &MEASURE_SPIN, 60},       {"2 m/s^2", &MEASURE_ACCELERATION, 200},
        {"5 mPa s", &MEASURE_VISCOSITY, 5}, {"12.5%", &MEASURE_SHARE, 0.125},
        {".5e2", &MEASURE_PLAIN, 50},       {"010", &MEASURE_PLAIN, 10},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        double value = 0;
        if (!quantity_read(CASES[i].text, CASES[i].measure, &value) || value != CASES[i].value) {
            fail_msg("'%s' is read as %.17g", CASES[i].text, value);
        }
    }
}

static void what_is_no_length_is_never_read_in_part(void **state) {
    static const char *const TEXTS[] = {
        "",     ".",     "-",    "1,5", "1 000", "1_000", "1.2.3", "nan",       ".nan", "inf",
        ".inf", "1e999", "0x10", "1/0", "1/-2",  "5s",    "5%",    "5 cm wide", "1:30", "cm"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        if (quantity_read(TEXTS[i], &MEASURE_LENGTH, &(double){0})) {
            fail_msg("'%s' is read as a length", TEXTS[i]);
        }
    }
}

// The last four are the coordinates of sRGB's red in those spaces.
static void colours_are_as_in_css(void **state) {
    static const struct {
        const char *text;
        uint32_t argb;
    } CASES[] = {
        {"RebeccaPurple", 0xff663399},
        {"transparent", 0},
        {"#f80", 0xffff8800},
        {"#f808", 0x88ff8800},
        {"#FFC53D", 0xffffc53d},
        {"rgb(255 197 61 / 20%)", 0x33ffc53d},
        {"rgba(300, -5, 20%, 0.2)", 0x33ff0033},
        {"hsl(120, 100%, 20%)", 0xff006600},
        {"hsl(-0.5turn 100% 50%)", 0xff00ffff},
        {"hwb(240 20% 40%)", 0xff333399},
        {"lab(54.29 80.80 69.89)", 0xffff0000},
        {"lch(54.29% 106.84 40.86)", 0xffff0000},
        {"oklab(0.62796 0.22486 0.12585)", 0xffff0000},
        {"oklch(62.796% 0.25768 29.234)", 0xffff0000},
    };
    Color color;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(css_color_parse(CASES[i].text, &color));
        assert_int_equal(color_pack(color), CASES[i].argb);
    }
    static const char *const BAD[] = {"",       "#12",      "#12345",    "#ggg",
                                      "ff0000", "rgb(1 2)", "rgb(1 2 3", "rgb(1 2 3) x"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(css_color_parse(BAD[i], &color));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_exactly),
        cmocka_unit_test(what_is_no_length_is_never_read_in_part),
        cmocka_unit_test(colours_are_as_in_css),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
