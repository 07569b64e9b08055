// Each mistake gets one error, at its place, that says what to do.
#include <string.h>

#include "support/sandbox.h"
#include "support/scenes.h"

typedef const char *const Mistake[3]; // the scene, "LINE:COLUMN", and part of the message

static size_t count_errors(const char *report) {
    size_t count = 0;
    for (const char *at = report; (at = strstr(at, ": error: ")); at++) {
        count++;
    }
    return count;
}

static void check_mistakes(const char *before, const Mistake *mistakes, size_t count) {
    size_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        const char *report = scene_refusal(sandbox_format("%s%s", before, mistakes[i][0]));
        const char *found = strstr(report, sandbox_format("test.yaml:%s: error: ", mistakes[i][1]));
        if (!found || !strstr(found, mistakes[i][2]) || !strchr(found, '^') ||
            count_errors(report) != 1) {
            print_error("wanted %s %s, not\n%s", mistakes[i][1], mistakes[i][2], report);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static void an_error_shows_its_line_and_a_suggestion(void **state) {
    assert_string_equal(scene_refusal("objects:\n  - type: vessel\n    angel: 40\n"),
                        "test.yaml:3:5: error: a vessel has no key 'angel'; did you mean 'angle'?\n"
                        "    3 |     angel: 40\n"
                        "      |     ^^^^^\n");
    assert_contains(scene_refusal("objects: [{type: tap, name: 水, at: x}]"),
                    "| objects: [{type: tap, name: 水, at: x}]\n"
                    "      |                                     ^\n");
}

static void every_error_is_reported_in_the_order_of_the_file(void **state) {
    const char *report = scene_refusal("objects:\n"
                                       "- {type: tap, over: cpu}\n"
                                       "- {type: vessel, name: cup}\n"
                                       "- {type: vessel, shape: bottel, color: gren}\n"
                                       "- {type: wall}\n"
                                       "fps: fast\n"
                                       "liquids: {goo: {like: hony}}\n"
                                       "depth: $deep\n");
    assert_int_equal(count_errors(report), 7);
    const char *const places[] = {
        ":2:21:", ":4:25:", ":4:40:", ":5:3:", ":6:6:", ":7:23:", ":8:8:"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_contains(report, places[i]);
        report = strstr(report, places[i]);
    }
}

static void mistakes_at_the_top(void **state) {
    static Mistake MISTAKES[] = {
        {"", "1:1", "the file is empty"},
        {"```yaml\nfps: 3\n```", "1:1", "belong to Markdown"},
        {"// mine\n{\n  \"fps\": 3\n}", "1:1", "a comment starts with #"},
        {"fps:\u00a03\nseed: 1", "1:1", "no-break"},
        {"fps:\u00a03 # few\nseed: 1", "1:1", "no-break"},
        {"- type: vessel", "1:1", "a scene is a map"},
        {"version: 2\nnovelty: 1", "1:10", "format version 2"},
        {"durtion: 2", "1:1", "did you mean 'duration'?"},
        {"resolution: 9x9", "1:1", "did you mean 'size'?"},
        {"fps: 30\nfps: 60", "2:1", "given twice; it is on line 1 too"},
        {"fps: 0", "1:6", "at least 0.001"},
        {"fps:", "1:5", "has no value"},
        {"size: 0x720", "1:7", "at least 1"},
        {"size: [640, -1]", "1:7", "at least 1"},
        {"size: 720p", "1:7", "such as 1280x720"},
        {"duration: 0", "1:11", "more than 0 s"},
        {"duration: .nan", "1:11", "must be a time"},
        {"duration: 5cm", "1:11", "a time in s, ms, min or h"},
        {"timestep: 1/0", "1:11", "must be a time"},
        {"speed: -1", "1:8", "more than 0"},
        {"depth: .inf", "1:8", "must be a length"},
        {"seed: 1.5", "1:7", "a whole number"},
        {"style: tune", "1:8", "it may be glass, flat, toon"},
        {"physics: idael", "1:10", "did you mean 'ideal'?"},
        {"bounds: [[9, 9], [0, 0]]", "1:9", "left bottom corner first"},
        {"background: ff0000", "1:13", "did you mean '#ff0000'?"},
        {"background: sky.jpg", "1:13", "cannot read 'sky.jpg'"},
        {"camera: {height: 0}", "1:18", "at least 0.001 cm"},
        {"particles: true", "1:12", "must be a map"},
        {"particles: {spacing: 0}", "1:22", "at least 0.001 cm"},
        {"liquids: {a: {like: b}, b: {like: a}}", "1:35", "in turn like this liquid"},
        {"objects: {type: vessel}", "1:10", "with a - before each object"},
        {"vars: {a: $b, b: $a}\nfps: $a", "1:18", "defined by itself"},
        {"vars: {rate: 3}\nfps: $rat", "2:6", "did you mean 'rate'?"},
        {"gravity: &a [*a, 1]", "1:14", "used inside itself"},
        {"fps: *a", "1:6", "no &a comes before"},
        {"include: file:///a.yaml", "1:10", "only local files"},
        {"include: .", "1:10", "not an ordinary file"},
        {"fps: 3\n---\nfps: 4", "2:1", "a file holds one scene"},
        {"size: [1, 2\nfps: 3", "1:7", "never closed"},
        {"camera: {height: 2\nfps: 3", "1:9", "this { is never closed"},
        {"size: [1,", "1:7", "a value is missing"},
        {"fps: 3\nname: \"a\nseed: 1", "2:7", "this quote is never closed"},
        {"fps: 3\nseed\ndepth: 1", "2:1", "needs a colon"},
        {"fps: 3\n\"seed\"\n", "2:1", "needs a colon"},
        {"name: a: b", "1:8", "a key cannot start here"},
        {"name: \"C:\\Users\"", "1:12", "a backslash"},
        {"name: \"C:\\work\"", "1:10", "a backslash"},
        {"camera: {height:}", "1:10", "needs a colon and a space"},
        {"name: @a", "1:7", "put it in quotes"},
        {"name: >5 ml", "1:7", "put it in quotes"},
        {"camera:\n    height: 2\n  at: 3", "3:3", "line up with the keys"},
        {"objects:\n  - type: tap\n  at: 3", "3:3", "line up with the list"},
        {"  fps: 3\nseed: 1", "2:1", "seems to have ended"},
        {"seed: !mine 3", "1:7", "no tags"},
    };
    check_mistakes("", MISTAKES, COUNT_OF(MISTAKES));
}

static void mistakes_in_objects(void **state) {
    static Mistake MISTAKES[] = {
        {"{type: vesel}", "3:10", "did you mean 'vessel'?"},
        {"{type: null}", "3:3", "needs a 'type'"},
        {"{type: text, text: {cup.fill:.1%}}", "3:22", "quot"},
        {"type: text\n  text: {cup.fill:.1%} full", "4:24", "starts with { or [ needs quotes"},
        {"{type: text, text: **Full**}", "3:23", "starts with * or & needs quotes"},
        {"{shape: cup}", "3:3", "needs a 'type'"},
        {"{type: vessel, name: cup}", "3:24", "on line 2 is named 'cup' too"},
        {"{type: vessel, name: size}", "3:24", "a key of the scene"},
        {"{type: vessel, name: a.b}", "3:24", "a name cannot hold"},
        {"{type: vessel, position: [1, 2]}", "3:18", "did you mean 'at'?"},
        {"{type: vessel, at: [1, NaN]}", "3:26", "must be a length"},
        {"{type: vessel, at: 5}", "3:22", "a pair of numbers"},
        {"{type: vessel, size: [0, 5]}", "3:25", "at least 0.001 cm"},
        {"{type: blob, size: [5, -5]}", "3:26", "at least 0.001 cm"},
        {"{type: vessel, shape: [[0, 9], [9, 0], [0, 0], [9, 9]]}", "3:25",
         "crosses itself at [4.5, 4.5]"},
        {"{type: vessel, shape: [[0, 0], [0, 9], [9, 9], [9, 0]]}", "3:18", "with y up"},
        {"{type: body, shape: [[0, 0], [1, 1], [2, 2]]}", "3:23", "enclose no area"},
        {"{type: vessel, fill: 101%}", "3:24", "but it holds"},
        {"{type: vessel, fill: [{amount: 60%}, {amount: 60%}]}", "3:49", "but it holds"},
        {"{type: vessel, fill: -1}", "3:24", "at least 0"},
        {"{type: vessel, fill: 1m}", "3:24", "past its top"},
        {"{type: vessel, fill: {liquid: oil}}", "3:24", "needs 'amount'"},
        {"{type: vessel, fill: 9, liquid: watr}", "3:35", "did you mean 'water'?"},
        {"{type: vessel, form: round, particles: true}", "3:18", "is a slab"},
        {"{type: vessel, holes: {at: [90, 0]}}", "3:30", "not in the glass"},
        {"{type: vessel, handle: left}", "3:18", "only for a mug"},
        {"{type: vessel, angle: {1s: 0, 1000ms: 9}}", "3:33", "two keyframes at 1 s"},
        {"{type: vessel, angle: {-1s: 0}}", "3:26", "at least 0 s"},
        {"{type: vessel, angle: {1s: {to: 9, ease: inout}}}", "3:44", "did you mean 'in-out'?"},
        {"{type: vessel, angle: {to: 9}}", "3:25", "keyframes such as"},
        {"{type: vessel, opacity: 50}", "3:27", "past the limit of 1"},
        {"{type: tower, rows: 0}", "3:23", "at least 1"},
        {"{type: tap}", "3:3", "needs 'at' or 'over'"},
        {"{type: tap, over: cpu}", "3:21", "did you mean 'cup'?"},
        {"{type: tap, at: [0, 0], amount: 2 glasses}", "3:35", "glasses need 'over'"},
        {"{type: tap, over: cup, from: 2, to: 1}", "3:39", "later than 'from'"},
        {"{type: wall, points: [[1, 1], [1, 1]]}", "3:24", "all in one place"},
        {"{type: pipe, points: [[0, 0], [9, 9], [9, 0], [0, 9]]}", "3:24", "crosses itself"},
    };
    check_mistakes("objects:\n- {type: vessel, name: cup}\n- ", MISTAKES, COUNT_OF(MISTAKES));
}

static void mistakes_of_people_and_editors(void **state) {
    static Mistake MISTAKES[] = {
        {"  color: #ff0000", "3:9", "a bare # starts a comment"},
        {"  fill: {liquid: #f00, amount: 9}", "3:18", "a bare # starts a comment"},
        {"  colour: red", "3:3", "did you mean 'color'?"},
        {"  Angle: 4", "3:3", "did you mean 'angle'?"},
        {"  AT: [1, 2]", "3:3", "did you mean 'at'?"},
        {"  pivot: centre", "3:10", "did you mean 'center'?"},
        {"  angle: 1,5", "3:10", "write decimals with a point"},
        {"  at: [1,5, 2]", "3:7", "write decimals with a point"},
        {"  fill: {amount: 1,5}", "3:18", "write decimals with a point"},
        {"  angle: {0,5s: 9}", "3:11", "write decimals with a point"},
        {"  fill: 1,000", "3:9", "no commas in a number"},
        {"  color: “red”", "3:10", "curly quotes"},
        {"  name: ‘cup’", "3:9", "curly quotes"},
        {"  angle: –40", "3:10", "typographic dash"},
        {"  angle: ４０", "3:10", "full-width"},
        {"\tangle: 4", "3:1", "never with tabs"},
        {"\u00a0\u00a0angle: 4", "3:1", "no-break"},
        {"  fill: {amount:5}", "3:10", "a space after a colon"},
        {"   angle: 4", "3:9", "check the indentation"},
        {"  shape: \"art\\jar.svg\"", "3:14", "backslash"},
        {"  name: caf\xe9", "3:12", "save the file as UTF-8"},
    };
    check_mistakes("objects:\n- type: vessel\n", MISTAKES, COUNT_OF(MISTAKES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(an_error_shows_its_line_and_a_suggestion),
        sandbox_test(every_error_is_reported_in_the_order_of_the_file),
        sandbox_test(mistakes_at_the_top),
        sandbox_test(mistakes_in_objects),
        sandbox_test(mistakes_of_people_and_editors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
