// The actions `fill` and `empty`.
#include "support/play.h"

static const char JUGS[] = "physics: %s\nobjects:\n"
                           "- {type: vessel, name: a, shape: box, size: [10, 10]}\n"
                           "- {type: vessel, name: b, shape: box, size: [6, 10], at: [%g, 0]}\n"
                           "depth: 50\nactions:\n%s";

static double ml_in(const Frame *frame, size_t vessel) {
    return volume_ml(frame->vessels.items[vessel].volume);
}

// Against the puzzle's own arithmetic, with jugs of 5 l and 3 l.
static void random_moves_end_as_the_puzzle_says(void **state) {
    static const double CAPACITIES[] = {5000, 3000};
    uint64_t seed = 4;
    for (size_t round = 0; round < property_rounds(6); round++) {
        double held[2] = {0}, supplied = 0, lost = 0;
        Text moves = {0};
        for (int made = 0; made < 6;) {
            const int jug = (int)random_between(&seed, 0, 2),
                      kind = (int)random_between(&seed, 0, 4);
            const double poured = fmin(held[jug], CAPACITIES[!jug] - held[!jug]);
            if (kind == 0 && held[jug] < CAPACITIES[jug]) {
                text_format(&moves, "- {fill: %c}\n", 'a' + jug);
                supplied += CAPACITIES[jug] - held[jug];
                held[jug] = CAPACITIES[jug];
            } else if (kind == 1 && held[jug] > 0) {
                text_format(&moves, "- {empty: %c}\n", 'a' + jug);
                lost += held[jug];
                held[jug] = 0;
            } else if (kind > 1 && poured > 0) {
                text_format(&moves, "- {pour: %c, into: %c}\n", 'a' + jug, 'a' + !jug);
                held[jug] -= poured;
                held[!jug] += poured;
            } else {
                continue;
            }
            made++;
        }
        Play play = play_start(scene_from_format(JUGS, round % 2 ? "ideal" : "natural",
                                                 random_between(&seed, 10, 20), moves.items));
        const Frame *frame = play_at(&play, play.scene->duration + 1);
        assert_near(ml_in(frame, 0), held[0], 1e-5);
        assert_near(ml_in(frame, 1), held[1], 1e-5);
        assert_near(volume_ml(frame->ledger.supplied), supplied, 1e-5);
        assert_near(volume_ml(frame->ledger.lost), lost, 1e-5);
        play_end(&play);
        ARRAY_FREE(&moves);
    }
}

static void layers_are_filled_by_amount_and_emptied_together(void **state) {
    Play play = play_start(scene_from_format(JUGS, "natural", 15.0,
                                             "- {fill: b, amount: 1l}\n"
                                             "- {fill: b, amount: 25%, liquid: oil}\n"
                                             "- {empty: b, into: a}\n"));
    const Frame *frame = play_at(&play, play.scene->duration + 1);
    assert_near(ml_in(frame, 0), 1750, 1e-5);
    assert_near(ml_in(frame, 1), 0, 0);
    assert_near(volume_ml(frame->ledger.lost), 0, 0);
    play_end(&play);
}

static void what_cannot_be_done_is_refused(void **state) {
    static const char *const CASES[][2] = {
        {"- {fill: a, empty: b}\n", "one of 'pour', 'fill' and 'empty'"},
        {"- {pour: a}\n", "needs 'into'"},
        {"- {fill: a, into: b}\n", "'into' has no effect on a 'fill'"},
        {"- {empty: a}\n", "'a' has nothing to pour"},
        {"- {fill: a}\n- {pour: a, into: b, time: 1s}\n", "is in another action from 1 to 3.2 s"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *scene = mem_format(JUGS, "natural", 15.0, CASES[i][0]);
        assert_contains(scene_refusal(scene), CASES[i][1]);
        mem_free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_moves_end_as_the_puzzle_says),
        cmocka_unit_test(layers_are_filled_by_amount_and_emptied_together),
        cmocka_unit_test(what_cannot_be_done_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
