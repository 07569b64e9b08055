// Past a limit, a scene is refused by name, within a second of CPU time and 400 MB of memory.
#include <libdeflate.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "support/sandbox.h"
#include "support/scenes.h"

// A sanitizer maps terabytes, and is several times slower.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAPS ""
#else
#define CAPS "ulimit -t 1; ulimit -v 400000; "
#endif

static void assert_refused(const char *yaml, const char *limit) {
    sandbox_write("s.yaml", yaml);
    assert_contains(sandbox_expect(2, CAPS "pourtrait render s.yaml -o frames/").err, limit);
    assert_false(sandbox_exists("frames"));
}

static const char *repeated(const char *part, size_t times) {
    const size_t length = strlen(part);
    char *text = sandbox_alloc(length * times + 1);
    for (size_t i = 0; i < length * times; i++) {
        text[i] = part[i % length];
    }
    return text;
}

static void each_limit_is_reached_and_not_passed(void **state) {
    static const char *const CASES[][3] = {
        {"size: 16384x16384", "size: 16385x9", "limit of 16,384 pixels a side"},
        {"fps: 100\nduration: 10000", "fps: 100\nduration: 10000.01",
         "1,000,001 frames, past the limit of 1,000,000"},
        {"timestep: 1ms\nduration: 10000", "timestep: 1ms\nduration: 10000.001",
         "10,000,001 steps, past the limit of 10,000,000"},
        {"objects: [{type: tower, rows: 200}]", "objects: [{type: tower, rows: 201}]",
         "past the limit of 200"},
        {"particles: {spacing: 1}\nobjects: [{type: blob, size: [2000, 2000]}]",
         "particles: {spacing: 1}\nobjects: [{type: blob, size: [2000, 2001]}]",
         "particles, past the limit of 4,000,000"},
        {"duration: 1\nobjects: [{type: tap, at: [0, 0], rate: 1e12}]",
         "duration: 1.1\nobjects: [{type: tap, at: [0, 0], rate: 1e12}]", "limit of 10¹² ml"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scene_free(scene_from_text(CASES[i][0]));
        assert_refused(CASES[i][1], CASES[i][2]);
    }
    scene_free(scene_from_format("objects:\n%s", repeated("- type: drain\n", 10000)));
    assert_refused(sandbox_format("objects:\n%s", repeated("- type: drain\n", 10001)),
                   "limit of 10,000");
    scene_free(scene_from_format("vars: {a: %s%s}", repeated("[", 62), repeated("]", 62)));
    assert_refused(sandbox_format("vars: {a: %s%s}", repeated("[", 63), repeated("]", 63)),
                   "limit of 64 levels");
}

static void a_limit_holds_however_it_is_reached(void **state) {
    static const char *const CASES[][2] = {
        {"duration: 1e300", "limit of 1,000,000"},
        {"speed: 1e-9", "limit of 1,000,000"},
        {"timestep: 1e-300", "limit of 10,000,000"},
        {"objects: [{type: vessel, angle: {1e9: 1}}]", "limit of 1,000,000"},
        {"particles: {spacing: 1}\nobjects: [{type: tap, at: [0, 0], rate: 1e7, particles: true}]",
         "limit of 4,000,000"},
        {"particles: {spacing: 0.001}\nobjects: [{type: vessel, particles: true, fill: 90%}]",
         "limit of 4,000,000"},
        {"objects: [{type: vessel, size: [1e6, 1e6]}]", "limit of 10¹² ml"},
        {"objects: [{type: tower, rows: 200, glass: {size: [2000, 1000], fill: 100%}}]",
         "limit of 10¹² ml"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(CASES[i][0], CASES[i][1]);
    }
    assert_refused(repeated("[", 1000000), "limit of 64 levels");
    assert_refused(repeated("# sixteen bytes\n", (1 << 20) + 1), "limit of 16 MB");
}

// `step` is each level, with its own number and then twice that of the level before.
#define BOMB(first, step, last)                                                                    \
    Text bomb = {0};                                                                               \
    text_format(&bomb, first);                                                                     \
    for (int i = 1; i < 40; i++) {                                                                 \
        text_format(&bomb, step, i, i - 1, i - 1);                                                 \
    }                                                                                              \
    const char *text = sandbox_format("%s%s", bomb.items, last);                                   \
    ARRAY_FREE(&bomb)

static void an_alias_bomb(void **state) {
    BOMB("gravity:\n- &a0 [1, 1]\n", "- &a%d [*a%d, *a%d]\n", "");
    assert_refused(text, "limit of 16 MB");
}

static void a_bomb_of_variables(void **state) {
    BOMB("vars:\n  a0: [1, 1]\n", "  a%d: [$a%d, $a%d]\n", "gravity: $a39");
    assert_refused(text, "limit of 16 MB");
}

static void a_bomb_of_text(void **state) {
    BOMB("vars:\n  a0: long\n", "  a%d: x$a%d$a%d\n", "gravity: $a39");
    assert_refused(text, "limit of 16 MB");
}

static void a_bomb_in_an_svg(void **state) {
    BOMB("<svg viewBox='0 0 9 9'><circle id='a0' r='1'/>",
         "<g id='a%d'><use href='#a%d'/><use href='#a%d'/></g>", "</svg>");
    sandbox_write("a.svg", text);
    assert_refused("background: a.svg", "limit of 100,000 elements");
    sandbox_write("a.svg", sandbox_format("<svg>%s", repeated("<g>", 100000)));
    assert_refused("objects: [{type: wall, shape: a.svg}]", "limit of 64 levels");
    sandbox_write(
        "a.svg", sandbox_format("<svg><path d='M0 0%s'/></svg>", repeated("a9 9 0 1 1 1 0", 9000)));
    assert_refused("objects: [{type: wall, shape: a.svg}]", "limit of 200,000 points");
}

static void a_bomb_of_merges(void **state) {
    Text keys = {0};
    for (int i = 0; i < 2000; i++) {
        text_format(&keys, "k%d: 1, ", i);
    }
    assert_refused(sandbox_format("vars: {a: &a {%s}, e: &e {}, b: {<<: [*a%s]}}", keys.items,
                                  repeated(", *e", 100000)),
                   "limit of 2,000,000 values");
    ARRAY_FREE(&keys);
}

static void includes_that_never_end_or_add_up(void **state) {
    sandbox_write("a.yaml", "include: b/../s.yaml");
    sandbox_write("b/big.yaml", repeated("# sixteen bytes\n", 600000));
    sandbox_expect(0,
                   "echo 'fps: 9' >>b/big.yaml && cp b/big.yaml b/twin.yaml && mkfifo pipe.yaml");
    assert_refused("include: a.yaml", "a.yaml:1:10: error: this makes a cycle of includes");
    assert_refused("include: [b/big.yaml, b/twin.yaml]", "limit of 16 MB");
    assert_refused("include: pipe.yaml", "not an ordinary file");
}

static void put_word(uint8_t *at, uint32_t word) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(word >> (24 - 8 * i));
    }
}

static void a_png_that_claims_to_be_huge(void **state) {
    static const struct {
        uint32_t side;
        const char *message;
    } CASES[] = {{2000000000, "limit of 16,384 pixels a side"},
                 {16384, "limit of 40 million pixels"},
                 {6000, "the file is cut short"}};
    uint8_t png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDRwidehigh\x08\x06\0\0\0_crc\0\0\0\x09IDAT";
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put_word(png + 16, CASES[i].side);
        put_word(png + 20, CASES[i].side);
        put_word(png + 29, libdeflate_crc32(0, png + 12, 17));
        assert_true(file_write("a.png", png, sizeof png, &(Error){0}));
        assert_refused("background: a.png", CASES[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(each_limit_is_reached_and_not_passed),
        sandbox_test(a_limit_holds_however_it_is_reached),
        sandbox_test(an_alias_bomb),
        sandbox_test(a_bomb_of_variables),
        sandbox_test(a_bomb_of_text),
        sandbox_test(a_bomb_in_an_svg),
        sandbox_test(a_bomb_of_merges),
        sandbox_test(includes_that_never_end_or_add_up),
        sandbox_test(a_png_that_claims_to_be_huge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
