// Our own words may be in any letter case, in a scene and on the command line.
#include "support/cli.h"

static const char SCENE[] =
    "size: 96x64\nduration: 0.3S\nstyle: FLAT\nlanguage: ENG\n"
    "background: LINEAR-GRADIENT(TO RIGHT, NAVY, RGB(9 9 9))\n"
    "timeline: [{play: END}]\ncaption_style: {mode: BOTH}\nobjects:\n"
    "- {type: VESSEL, name: a, shape: CUP, size: [AUTO, 9CM], fill: {liquid: OIL, amount: 50ML}, "
    "pivot: CENTER}\n"
    "- {type: TEXT, follow: a.LEFT-LIP, show: [0, END], bold: YES, size: 9PX,\n"
    "   text: '{SQRT(a.VOLUME) * PI + TIME:.1F}'}\n"
    "- {type: ARROW, from: a.TOP-RIGHT, to: a.ORIGIN}\n"
    "- {type: CHART, y: a.VOLUME, y_axis: {label: v}, size: [AUTO, 50%]}\n";

static void capitals_draw_what_small_letters_do(void **state) {
    sandbox_write("big.yaml", SCENE);
    sandbox_expect(0, "tr A-Z a-z <big.yaml >small.yaml");
    sandbox_expect(0, "pourtrait render big.yaml --at END --set a.shape=MUG -o big.png");
    sandbox_expect(0, "pourtrait render small.yaml --at end --set a.shape=mug -o small.png");
    assert_same_file("big.png", "small.png");
}

static void values_of_options_may_be_capitals(void **state) {
    sandbox_expect(0, "pourtrait render s.yaml --at 0 --pass BACK,Layer0 -o a.png");
    sandbox_expect(0, "pourtrait render s.yaml --at 0 --pass back,layer0 -o b.png");
    assert_same_file("a.png", "b.png");
    sandbox_expect(0, "pourtrait sheet s.yaml --format CSS --layout GRID -o sheet/s.png");
    assert_true(sandbox_exists("sheet/s.css"));
    assert_contains(sandbox_expect(0, "pourtrait help --as BASH").out, "complete");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(capitals_draw_what_small_letters_do),
        cli_test(values_of_options_may_be_capitals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
