// Every number that is shown equals the trace.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/cli.h"
#include "support/reel.h"
#include "trace/print.h"

// Each live value, and the keys that lead to it in a line of the trace.
static const char *const FIELDS[][2] = {
    {"frame:d", "frame"},
    {"time:.6f", "time"},
    {"video_time:.6f", "video_time"},
    {"hash", "hash"},
    {"ledger.supplied:.6f", "supplied"},
    {"ledger.held:.6f", "held"},
    {"ledger.falling:.6f", "falling"},
    {"ledger.particles:.6f", "particles"},
    {"ledger.lost:.6f", "lost"},
    {"my-cup.x:.6f", "my-cup at"},
    {"my-cup.y:.6f", "my-cup at ,"},
    {"my-cup.angle:.6f", "my-cup angle"},
    {"my-cup.capacity:.6f", "my-cup capacity"},
    {"vessels.my-cup.volume:.6f", "my-cup volume"},
    {"my-cup.fill:.6f", "my-cup fill"},
    {"my-cup.level:.6f", "my-cup level"},
    {"my-cup.height:.6f", "my-cup height"},
    {"my-cup.slope:.6f", "my-cup slope"},
    {"my-cup.layers.0.liquid", "my-cup layers liquid"},
    {"my-cup.layers.0.volume:.6f", "my-cup layers volume"},
    {"my-cup.layers.0.level:.6f", "my-cup layers level"},
    {"t.1.1.volume:.6f", "t.1.1 volume"},
    {"crate.x:.6f", "crate at"},
    {"crate.y:.6f", "crate at ,"},
    {"crate.angle:.6f", "crate angle"},
    {"particles.count", "count"},
};

static const char *traced(const char *line, const char *keys) {
    for (size_t length = 0; *keys; keys += length + (keys[length] == ' ')) {
        length = strcspn(keys, " ");
        const char *key = *keys == ',' ? ", " : sandbox_format("\"%.*s\": ", (int)length, keys);
        line = strstr(line, key);
        assert_non_null(line);
        line += strlen(key);
    }
    line += strspn(line, "[\"");
    const bool negative = *line == '-';
    line += negative;
    return sandbox_format("%s%.*s", negative ? "−" : "", (int)strcspn(line, ",}]\""), line);
}

static void every_field_reads_as_in_the_trace(void **state) {
    const char *yaml =
        "fps: 29.97\nparticles: {spacing: 1}\nbounds: [[-60, -9], [60, 60]]\n"
        "timeline: [{play: 0.6s}, {hold: 0.1s}, {play: [0.4s, 0.5s], speed: 0.3}]\nobjects:\n"
        "- {type: vessel, name: my-cup, shape: box, size: [6, 10], at: [-20, 1], pivot: center,\n"
        "   fill: [{liquid: oil, amount: 60%}, {liquid: water, amount: 30%}], angle: {0: 0, 0.5: "
        "-60}}\n"
        "- {type: tower, name: t, rows: 2}\n- {type: tap, over: t, rate: 4 glasses/s}\n"
        "- {type: blob, size: [6, 4], at: [30, 4]}\n"
        "- {type: wall, points: [[22, 9], [22, 0], [38, 0], [38, 9]]}\n"
        "- {type: body, name: crate, size: [3, 2], at: [30, 9], angle: 20}\n"
        "- {type: text, each: t, text: '{fill:.6f}'}\n";
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        yaml = sandbox_format("%s- {type: text, text: '{%s}'}\n", yaml, FIELDS[i][0]);
    }
    Reel reel = reel_start(scene_from_text(yaml));
    for (int64_t frame = 0; frame < scene_frame_count(reel.scene); frame++) {
        reel_at(&reel, scene_frame_video_time(reel.scene, frame));
        Text line = {0};
        trace_json(reel.scene, &reel.frame, false, &line);
        const char *glasses[] = {"t.0.0 fill", "t.1.0 fill", "t.1.1 fill"};
        for (size_t i = 0; i < 3 + COUNT_OF(FIELDS); i++) {
            assert_string_equal(reel_reads(&reel, i),
                                traced(line.items, i < 3 ? glasses[i] : FIELDS[i - 3][1]));
        }
        ARRAY_FREE(&line);
    }
    assert_true(reel.frame.ledger.falling > 0 && reel.frame.ledger.particles > 0);
    reel_end(&reel);
}

// From end to end: a live value has the pixels of the trace's digits, typed in.
static void the_picture_shows_the_digits_that_trace_prints(void **state) {
    const char *show = "pourtrait render s.yaml --at 0.77 --set size=400x60 "
                       "--only note";
    const char *scene = sandbox_read("s.yaml", NULL);
    const char *digits =
        traced(sandbox_expect(0, "pourtrait trace s.yaml --at 0.77").out, "cup level");
    const char *texts[] = {"{cup.level:.6f}", digits, "0.123456"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        sandbox_write("s.yaml",
                      sandbox_format("%s  - {type: text, name: note, size: 30, text: '$y=%s$'}\n",
                                     scene, texts[i]));
        sandbox_expect(0, "%s -o %zu.png", show, i);
    }
    assert_same_file("0.png", "1.png");
    sandbox_expect(1, "pourtrait diff 0.png 2.png");
}

static void formats_and_units(void **state) {
    const char *cases[][2] = {
        {"cup.volume", "1234.5"},
        {"cup.volume:,.0f", "1,235"},
        {"cup.volume:.3f l", "1.235 l"},
        {"cup.volume:.2g", "1200"},
        {"cup.fill", "0.62"},
        {"cup.fill:.1%", "61.7%"},
        {"cup.fill:%", "62%"},
        {"cup.height:.2%", "61.73%"},
        {"cup.height:.0f mm", "123 mm"},
        {"cup.x:+.1f in", "−1.0 in"},
        {"-cup.x:+.2f", "+2.54"},
        {"cup.x / 1000:.2f", "0.00"},
        {"cup.angle + 90:.0f deg", "90°"},
        {"cup.capacity - cup.volume:.1f ml", "765.5 ml"},
        {"time:.0f ms", "500 ms"},
        {"cup.layers", "1"},
        {"cup.layers.3.volume", "0.0"},
        {"cup.layers.3.level", "–"},
        {"1 / 0", "–"},
        {"2 + 3 * 4 ^ 2 / 8 - 1:d", "7"},
        {"-2 ^ 2 + (-2) ^ 3 + 2 ^ 3 ^ 2:d", "500"},
        {"atan(4 / 3):.4f deg", "53.1301°"},
        {"sin(30) + cos(60) + tan(45) + asin(1) + acos(0):.6f", "182.000000"},
        {"max(sqrt(2), min(pi, 1)) * exp(ln(10)) * log(1000):.5f", "42.42641"},
        {"9.996:.3g", "10.0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Reel reel = reel_start(scene_from_format(
            "physics: ideal\nobjects: [{type: vessel, name: cup, shape: box, size: [20, 20], fill: "
            "1234.5, at: [-2.54, 0]}, {type: text, text: '{%s}'}]",
            cases[i][0]));
        reel_at(&reel, 0.5);
        assert_string_equal(reel_reads(&reel, 0), cases[i][1]);
        reel_end(&reel);
    }
}

static void assert_written(double value, NumberFormat format, const char *expected) {
    Text text = {0};
    number_write(value, format, &text);
    assert_string_equal(text.items, expected);
    ARRAY_FREE(&text);
}

// Against whole-number arithmetic on the trace's millionths, with many exact halves among them.
static void rounding_is_that_of_the_decimal_digits(void **state) {
    uint64_t seed = 11;
    for (int round = 0; round < 20000; round++) {
        const int digits = round % 6 + 1;
        int64_t dropped = 1, kept = 1000000;
        for (int i = digits; i < 6; i++) {
            dropped *= 10;
            kept /= 10;
        }
        int64_t millionths = (int64_t)random_between(&seed, 0, round % 5 == 0 ? 1e14 : 1e7);
        millionths += round % 7 < 3 ? dropped / 2 - millionths % dropped : 0;
        const int64_t rounded = (millionths + dropped / 2) / dropped;
        char expected[64];
        snprintf(expected, sizeof expected, "%" PRId64 ".%0*" PRId64, rounded / kept, digits,
                 rounded % kept);
        assert_written((double)millionths / 1e6, (NumberFormat){.digits = digits, .unit = 1},
                       expected);
    }
    assert_written(0.145, (NumberFormat){.unit = 0.01, .suffix = "%"}, "15%");
    assert_written(-12345.678,
                   (NumberFormat){.digits = 2, .grouped = true, .comma = true, .unit = 1},
                   "−12\u202f345,68");
    assert_written(0.00099996, (NumberFormat){NOTATION_SCIENTIFIC, 2, .unit = 1},
                   "1.00\u202f×\u202f10⁻³");
}

static void faults_are_named(void **state) {
    const char *cases[][2] = {
        {"{cup.volum}", "a vessel has no value 'volum'; did you mean 'volume'?"},
        {"{cpu.fill}", "no object named 'cpu'; did you mean 'cup'?"},
        {"{cup}", "say which value of 'cup'"},
        {"{fill}", "there is no value 'fill'"},
        {"{t.fill}", "from 't.0.0' to 't.1.1'"},
        {"{t.2.0.fill}", "from 't.0.0' to 't.1.1'"},
        {"{tap1.rate}", "'tap1' has no live values"},
        {"{cup.volume:.1f cm}", "an amount cannot be shown in 'cm'"},
        {"{cup.volume:.0%}", "an amount cannot be shown in '%'"},
        {"{cup.volume * cup.height:ml}", "no unit to convert"},
        {"{cup.volume:8.2f}", "is not a format"},
        {"{hash + 1}", "a word, not a number"},
        {"{2 time}", "one of + - * / ^ must stand where 'time' does"},
        {"{sqr(2)}", "did you mean 'sqrt'?"},
        {"{min(2)}", "a comma"},
        {"{}", "ends where a number or a name must come"},
        {"{time", "never closed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(
            scene_refusal(sandbox_format(
                "objects: [{type: vessel, name: cup}, {type: tower, name: t, rows: 2},\n"
                "  {type: tap, over: t}, {type: text, text: '%s'}]",
                cases[i][0])),
            cases[i][1]);
    }
    assert_contains(scene_refusal("objects:\n- type: text\n  text: {cup.fill:.1%}\n"), "quote");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(every_field_reads_as_in_the_trace),
        cli_test(the_picture_shows_the_digits_that_trace_prints),
        cmocka_unit_test(formats_and_units),
        cmocka_unit_test(rounding_is_that_of_the_decimal_digits),
        sandbox_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
