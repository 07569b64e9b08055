#include <string.h>

#include "cli/command.h"
#include "support/cli.h"

static void prints_its_version_and_help(void **state) {
    assert_string_equal(sandbox_expect(0, "pourtrait --version").out,
                        "pourtrait " POURTRAIT_VERSION "\n");
    const char *help = sandbox_expect(0, "pourtrait --help").out;
    cli_refused("", help);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        assert_contains(help, sandbox_format("\n  %s", COMMANDS[i].name));
        const char *own = sandbox_expect(0, "pourtrait %s -h", COMMANDS[i].name).out;
        for (OptionId id = 0; id < OPTION_COUNT; id++) {
            if (command_takes(&COMMANDS[i], id)) {
                assert_contains(own, OPTIONS[id].name);
            }
        }
        for (const char *line = own; *line; line = strchr(line, '\n') + 1) {
            assert_in_range(strcspn(line, "\n"), 0, 80);
        }
    }
}

static void the_manual_names_every_command_and_option(void **state) {
    const char *manual = sandbox_read(PROJECT_DIR "/docs/commands.md", NULL);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        assert_contains(manual, sandbox_format("`%s", COMMANDS[i].name));
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        assert_contains(manual, sandbox_format("`%s", OPTIONS[id].name));
    }
}

static void a_bad_command_line_is_explained(void **state) {
    static const char *const CASES[][2] = {
        {"rendr s.yaml", "no command 'rendr'; did you mean 'render'?"},
        {"s.yaml", "as in 'pourtrait render s.yaml'"},
        {"render", "'pourtrait render SCENE'"},
        {"render s.yaml a.mp4", "an output needs -o"},
        {"render s.yaml --thread 2", "did you mean '--threads'?"},
        {"render s.yaml -set fps=2", "did you mean '--set'?"},
        {"trace s.yaml --watch", "trace has no option '--watch'"},
        {"render s.yaml -o", "--output needs a value"},
        {"render s.yaml -o --quiet", "--output needs a value"},
        {"render s.yaml --quiet=no", "--quiet takes no value"},
        {"render s.yaml --threads 0", "from 1 to 1024, not '0'"},
        {"render s.yaml --quality 9x", "from 1 to 100, not '9x'"},
        {"render s.yaml --loop -1", "from 0 to 65535"},
        {"render s.yaml --at soon", "not 'soon'"},
        {"render s.yaml --at 0.5,", "not ''"},
        {"render s.yaml --at 1.01", "runs from 0 to 1 s"},
        {"render s.yaml --at -1", "runs from 0 to 1 s"},
        {"render s.yaml --at 0,1 -o a.png", "is one picture, but --at names 2 times"},
        {"render s.yaml --at 0 --frames 1-2", "not both"},
        {"render s.yaml --frames 5-2", "rising range"},
        {"render s.yaml --frames 1..2", "rising range"},
        {"render s.yaml --frames 5-10", "no frame 10; the scene has frames 0 to 9"},
        {"render s.yaml --set 'objects=[{type: tower, name: t}]' --only t.1.0",
         "write 't', not 't.1.0'"},
        {"check s.yaml --set 'objects=[{type: tower, name: t}]' --set t.1.0.fill=5",
         "set 't.glass.KEY'"},
        {"render s.yaml --only cupp", "no object 'cupp'; did you mean 'cup'?"},
        {"render s.yaml --pass liqid", "no pass 'liqid'; did you mean 'liquid'?"},
        {"render s.yaml -o d/a.gif -o a.avi", "cannot tell what to write to 'a.avi'"},
        {"render s.yaml -o d/a.gif -o d/a.gif", "'d/a.gif' is given twice"},
        {"render s.yaml -o d/%d-%d.png", "two places for the frame's number"},
        {"render s.yaml -o d/%04d.gif", "only PNG files can be numbered"},
        {"render s.yaml -o scheme://a.mp4", "only local files"},
        {"render s.yaml -o a.webp --set size=16384x2", "16383 pixels a side"},
        {"render s.yaml --set cup.angel=3", "did you mean 'angle'?"},
        {"render missing.yaml", "missing.yaml"},
        {"trace s.yaml --csv --particles", "leave out --csv"},
        {"preview s.yaml -o a.gif", "must end in .png"},
        {"preview s.yaml --watch --threads x", "--threads must be"},
        {"preview s.yaml --watch -o a.gif", "must end in .png"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cli_refused(CASES[i][0], CASES[i][1]);
    }
}

static void check_reports_on_every_scene(void **state) {
    sandbox_write("bad.yaml", "objects:\n  - {type: vessel, shape: cup, angel: 4}\n");
    sandbox_write("-worse.yaml", "fps: fast\n");
    const Outcome outcome = sandbox_expect(2, "pourtrait check -- bad.yaml -worse.yaml s.yaml");
    assert_contains(outcome.err, "bad.yaml:2:32: error: ");
    assert_contains(outcome.err, "-worse.yaml:1:6: error: ");
    assert_contains(outcome.err, "s.yaml: ok, 1 s in 10 frames of 64x48\n");
    assert_string_equal(sandbox_expect(0, "pourtrait check s.yaml --quiet").err, "");
    cli_refused("render bad.yaml -o frames/ -o a.mp4", "did you mean 'angle'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(prints_its_version_and_help),
        cli_test(the_manual_names_every_command_and_option),
        cli_test(a_bad_command_line_is_explained),
        cli_test(check_reports_on_every_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
