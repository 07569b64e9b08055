// Libraries that are loaded late: one that is missing, and an SVG that would keep librsvg busy.
#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "support/cli.h"

static const char *const COMMANDS[] = {
    "check p.yaml",
    "check p.yaml none.yaml",
    "trace p.yaml --at 0",
    "render p.yaml -o o.png --at 0",
    "sheet p.yaml -o o.png",
    "preview p.yaml -o o.png",
    "test p.yaml --golden g --update",
};

static void write_picture(const char *content) {
    sandbox_write("a.svg", sandbox_format("<svg xmlns='http://www.w3.org/2000/svg' "
                                          "viewBox='0 0 512 512'>%s</svg>",
                                          content));
    sandbox_write("p.yaml", "size: 64x48\nduration: 0.1\nobjects: [{type: vessel, front: a.svg}]");
}

static const char *filtered(const char *primitives) {
    return sandbox_format(
        "<filter id='f'>%s</filter><rect width='512' height='512' filter='url(#f)'/>", primitives);
}

static const char *repeated(const char *text, size_t count) {
    char *all = sandbox_alloc(strlen(text) * count + 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(all + i * strlen(text), text, strlen(text) + 1);
    }
    return all;
}

// Each would take minutes or years.
static const char *endless(size_t kind) {
    if (kind == 0) {
        return filtered(repeated("<feMorphology radius='400'/>", 2000));
    }
    if (kind == 1) {
        return filtered(repeated("<feTurbulence baseFrequency='.1' numOctaves='1000000'/>", 2000));
    }
    if (kind == 2) {
        return filtered(repeated(
            sandbox_format("<feConvolveMatrix order='20' kernelMatrix='%s'/>", repeated("1 ", 400)),
            500));
    }
    if (kind == 3) {
        return filtered(repeated("<feGaussianBlur stdDeviation='9'/>", 50000));
    }
    const char *all = "<pattern id='p0' width='1' height='1'/>";
    for (int i = 1; i <= 12; i++) {
        const char *tile =
            sandbox_format("<rect width='512' height='512' fill='url(#p%d)'/>", i - 1);
        all = sandbox_format("%s<pattern id='p%d' width='1' height='1'>%s</pattern>", all, i,
                             repeated(tile, 10));
    }
    return sandbox_format("%s<rect width='512' height='512' fill='url(#p12)'/>", all);
}

static void every_kind_of_slow_picture_is_stopped(void **state) {
    for (size_t kind = 0; kind < 5; kind++) {
        write_picture(endless(kind));
        assert_contains(sandbox_expect(2, "POURTRAIT_SVG_SECONDS=0.1 pourtrait check p.yaml").err,
                        "cannot draw 'a.svg': at 512x512 pixels it is past the limit of 0.1 s");
    }
    assert_contains(sandbox_expect(2, "POURTRAIT_SVG_SECONDS=soon pourtrait check p.yaml").err,
                    "POURTRAIT_SVG_SECONDS must be more than 0");
}

static void every_command_stops_it(void **state) {
    write_picture(endless(0));
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const Outcome outcome =
            sandbox_expect(2, "POURTRAIT_SVG_SECONDS=0.02 pourtrait %s 2>&1", COMMANDS[i]);
        assert_contains(outcome.out, "cannot draw 'a.svg'");
        assert_false(sandbox_exists("o.png"));
    }
}

// The work grows with the fourth power of the size, so it is thousands of times that of loading.
static void one_that_is_slow_only_when_enlarged_fails_its_scene_alone(void **state) {
    write_picture(filtered("<feMorphology radius='1'/>"));
    sandbox_write("p.yaml", "size: 2800x16\nduration: 0.1\nbackground: a.svg\nobjects: []");
    sandbox_expect(0, "pourtrait check p.yaml");
    const Outcome outcome = sandbox_expect(
        2, "POURTRAIT_SVG_SECONDS=1 pourtrait test p.yaml s.yaml --golden g --update 2>&1");
    assert_contains(outcome.out, "cannot draw 'a.svg': at 4096x4096 pixels it is past the limit");
    assert_false(sandbox_exists("g/p/0000.png"));
    assert_true(sandbox_exists("g/s/golden.json"));
}

static void a_watch_goes_on_once_the_picture_is_mended(void **state) {
    write_picture(endless(0));
    const Process watch =
        sandbox_start("env POURTRAIT_SVG_SECONDS=1 pourtrait preview p.yaml --watch -o o.png");
    sandbox_until(strstr(sandbox_errors(watch), "past the limit"));
    write_picture("<circle r='99'/>");
    sandbox_until(sandbox_exists("o.png"));
    kill(watch.id, SIGTERM);
    sandbox_wait(watch);
}

// `cat` ends only when the last process that holds the pipe has.
static void nothing_outlives_a_killed_program(void **state) {
    write_picture(endless(0));
    sandbox_expect(0, "POURTRAIT_SVG_SECONDS=100 timeout --foreground -s KILL 0.3 "
                      "pourtrait check p.yaml 2>&1 | timeout 60 cat");
}

// An empty file of the library's name hides the real one.
static void a_missing_library_is_the_fault_of_the_system(void **state) {
    write_picture("<circle r='99'/>");
    sandbox_expect(0, "mkdir svg video && touch svg/librsvg-2.so.2 && for n in $(seq 99); "
                      "do touch video/libavformat.so.$n; done");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_contains(sandbox_expect(3, "LD_LIBRARY_PATH=svg pourtrait %s 2>&1", COMMANDS[i]).out,
                        "SVG pictures need librsvg");
    }
    sandbox_expect(0, "LD_LIBRARY_PATH=svg:video pourtrait render s.yaml --at 0 -o o.png");
    assert_contains(sandbox_expect(3, "LD_LIBRARY_PATH=video pourtrait render s.yaml -o o.mp4").err,
                    "video needs FFmpeg's libraries");
    sandbox_write("1.mp4", "");
    assert_contains(sandbox_expect(3, "LD_LIBRARY_PATH=video pourtrait join 1.mp4 -o o.mp4").err,
                    "video needs FFmpeg's libraries");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(every_kind_of_slow_picture_is_stopped),
        cli_test(every_command_stops_it),
        cli_test(one_that_is_slow_only_when_enlarged_fails_its_scene_alone),
        cli_test(a_watch_goes_on_once_the_picture_is_mended),
        cli_test(nothing_outlives_a_killed_program),
        cli_test(a_missing_library_is_the_fault_of_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
