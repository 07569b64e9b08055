#include <signal.h>
#include <string.h>

#include "support/cli.h"
#include "support/decode.h"

// Finds each by its top edge, where the scene's background meets the page.
static int count_cards(Decoded page, uint32_t background) {
    int corners = 0;
    for (int y = 1; y < page.height - 60; y++) {
        for (int x = 1; x < page.width - 60; x++) {
            bool edge = decode_pixel(page, 0, x - 1, y) != background;
            for (int k = 0; k < 60 && edge; k++) {
                edge = decode_pixel(page, 0, x + k, y) == background &&
                       decode_pixel(page, 0, x + k, y - 1) == decode_pixel(page, 0, 0, 0);
            }
            corners += edge;
        }
    }
    return corners;
}

static void shows_twelve_frames_or_all_there_are(void **state) {
    assert_contains(sandbox_expect(0, "pourtrait preview s.yaml --set fps=50").err,
                    "out/s-preview.png: ");
    assert_int_equal(count_cards(decode_png("out/s-preview.png"), 0xff102030), 12);
    sandbox_expect(0, "pourtrait preview s.yaml --frames 2-6 --set size=90x160 -o p.png");
    assert_int_equal(count_cards(decode_png("p.png"), 0xff102030), 5);
}

static size_t times_drawn(Process process) {
    size_t count = 0;
    for (const char *at = sandbox_errors(process); (at = strstr(at, "drawn in")); at++) {
        count++;
    }
    return count;
}

static void watching_survives_errors_and_follows_includes(void **state) {
    sandbox_write("t.yaml", "include: [s.yaml]\n");
    const Process process = sandbox_start("pourtrait preview t.yaml --watch --at 0 -o p.png");
    sandbox_until(times_drawn(process) == 1);

    sandbox_expect(0, "sed -i s/102030/405060/ s.yaml"); // saves by rename
    sandbox_until(times_drawn(process) == 2);
    assert_int_equal(count_cards(decode_png("p.png"), 0xff405060), 1);

    sandbox_expect(0, "echo 'include: [s.yaml, later.yaml]' >t.yaml"); // saves in place
    sandbox_until(strstr(sandbox_errors(process), "later.yaml"));
    assert_int_equal(count_cards(decode_png("p.png"), 0xff405060), 1);

    sandbox_write("later.yaml", "background: '#708090'\n");
    sandbox_until(times_drawn(process) == 3);
    assert_int_equal(count_cards(decode_png("p.png"), 0xff708090), 1);

    assert_int_equal(kill(process.id, SIGINT), 0);
    assert_int_equal(sandbox_wait(process).status, 130);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(shows_twelve_frames_or_all_there_are),
        cli_test(watching_survives_errors_and_follows_includes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
