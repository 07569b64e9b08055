#include "support/cli.h"

int cli_enter(void **state) {
    if (sandbox_enter(state) != 0) {
        return -1;
    }
    sandbox_write(
        "s.yaml",
        "size: 64x48\n"
        "fps: 10\n"
        "duration: 1s\n"
        "physics: ideal\n"
        "style: flat\n"
        "background: '#102030'\n"
        "camera: {at: [4, 4], height: 24}\n"
        "objects:\n"
        "  - {type: vessel, name: cup, shape: box, size: [6, 10], angle: {0s: 0, 1s: 60},\n"
        "     fill: {liquid: red, amount: 150}}\n"
        "  - {type: vessel, name: jar, shape: box, size: [6, 10], at: [12, 0],\n"
        "     fill: {liquid: blue, amount: 50%}}\n");
    return 0;
}

void cli_refused(const char *arguments, const char *message) {
    const char *before = sandbox_list(".");
    const Outcome outcome = sandbox_expect(2, "pourtrait %s", arguments);
    assert_contains(outcome.err, message);
    assert_string_equal(outcome.out, "");
    assert_string_equal(sandbox_list("."), before);
}

void cli_refused_sparing(const char *folder, const char *command, const char *message) {
    sandbox_expect(0, "rm -rf before; cp -a %s before", folder);
    assert_contains(sandbox_expect(2, "%s", command).err, message);
    sandbox_expect(0, "diff -r before %s", folder);
}
