// Keyframed fills end on their last key, whatever the ease does on the way.
#include <stdio.h>
#include <string.h>

#include "keys/ease.h"
#include "support/play.h"

// Each holds 1000 ml.
static const char *const VESSELS[] = {
    "shape: [[-5, 10], [-5, 0], [5, 0], [5, 10]]",
    "shape: [[-5, 10], [-5, 0], [5, 0], [5, 10]], closed: true",
    "shape: [[-5, 10], [-5, 0], [5, 0], [5, 10]], cork: true",
};
static const char *const PHYSICS[] = {"ideal", "natural"};

static Play start(size_t variant, const char *keys, const char *ease) {
    char own[600];
    size_t length = 0;
    for (const char *at = keys; *at; at++) {
        length +=
            (size_t)sprintf(own + length, "%.*s", *at == '~' ? 20 : 1, *at == '~' ? ease : at);
    }
    return play_start(scene_from_format("physics: %s\ndepth: 10\nduration: 9\n"
                                        "objects: [{type: vessel, %s, %s}]",
                                        PHYSICS[variant % 2], VESSELS[variant / 2], own));
}

// With every ease in place of each ~. Nothing may stream out, and it never holds too much.
static void check_all(const char *keys, const char *layers) {
    for (size_t variant = 0; variant < 2 * COUNT_OF(VESSELS); variant++) {
        for (size_t e = 0; e < EASE_COUNT; e++) {
            Play play = start(variant, keys, EASES[e].name);
            for (int step = 0; step <= 72; step++) {
                assert_int_equal(play_at(&play, step / 60.0)->ledger.falling, 0);
                assert_true(play_ml(&play, 0) <= 1000.00001);
            }
            if (strcmp(play_layers(&play, 0), layers) != 0) {
                fail_msg("%s with %s gives %s", keys, EASES[e].name, play_layers(&play, 0));
            }
            play_end(&play);
        }
    }
}

static void one_layer_ends_on_its_key(void **state) {
    check_all("fill: {0s: 0, 1s: {to: 100%, ease: ~}}", "water 1000");
    check_all("fill: {0s: 0, 1s: {to: 970, ease: ~}}", "water 970");
    check_all("fill: {0s: 100%, 1s: {to: 30, ease: ~}}", "water 30");
    check_all("fill: {0s: 10cm, 0.5s: {to: 0, ease: ~}, 1s: {to: 98%, ease: ~}}", "water 980");
}

static void an_overshoot_takes_nothing_from_other_layers(void **state) {
    check_all("fill: [{amount: {0s: 0, 1s: {to: 60%, ease: ~}}}, {liquid: oil, amount: 40%}]",
              "water 600, oil 400");
    check_all("fill: [{amount: 60%}, {liquid: oil, amount: {0s: 0, 1s: {to: 40%, ease: ~}}}]",
              "water 600, oil 400");
    check_all("fill: [{amount: {0s: 0, 1s: {to: 70%, ease: ~}}},"
              " {liquid: oil, amount: {0s: 0, 1s: {to: 30%, ease: out-elastic}}}]",
              "water 700, oil 300");
}

static void a_key_may_fall_within_the_overshoot_of_another_layer(void **state) {
    check_all("fill: [{amount: {0s: 0, 1s: {to: 70%, ease: ~}}},"
              " {liquid: oil, amount: {0s: 0, 0.6s: 3cm}}]",
              "water 700, oil 300");
}

static void layers_that_trade_places_stay_in(void **state) {
    check_all("fill: [{amount: {0s: 90%, 1s: {to: 10%, ease: in}}},"
              " {liquid: oil, amount: {0s: 10%, 1s: {to: 90%, ease: ~}}}]",
              "water 100, oil 900");
}

static void liquid_that_has_sunk_is_taken_back(void **state) {
    for (size_t e = 0; e < EASE_COUNT; e++) {
        Play play = start(0,
                          "layering: density, fill: [{liquid: oil, amount: 300},"
                          " {liquid: water, amount: {0s: 0, 5s: {to: 400, ease: ~}}}]",
                          EASES[e].name);
        play_at(&play, 9);
        assert_string_equal(play_layers(&play, 0), "water 400, oil 300");
        play_end(&play);
    }
}

// Tilted by 45°, it holds half.
static void an_overshoot_does_not_spill_from_a_tilted_vessel(void **state) {
    Play play = start(1, "angle: 45, fill: {0s: 0, 1s: {to: 490, ease: ~}}", "out-elastic");
    play_at(&play, 3);
    assert_near(play_ml(&play, 0), 490, 1e-6);
    play_end(&play);
}

static void a_dip_gives_back_only_what_it_took(void **state) {
    Play play = start(0, "angle: 45, fill: {0s: 900, 1s: {to: 420, ease: ~}}", "out-elastic");
    play_at(&play, 3);
    assert_near(play_ml(&play, 0), 420 - (900 - 500), 1e-5);
    play_end(&play);
}

static void the_ledger_books_only_what_came_and_went(void **state) {
    Play play = start(0, "fill: {0s: 0, 1s: {to: 100%, ease: ~}}", "out-back");
    const Ledger *ledger = &play_at(&play, 2)->ledger;
    assert_int_equal(ledger->supplied, 1000 * VOLUME_PER_ML);
    assert_int_equal(ledger->lost, 0);
    play_end(&play);

    // With room for it, the ease goes a tenth too far.
    play = start(0, "fill: {0s: 0, 1s: {to: 500, ease: ~}}", "out-back");
    ledger = &play_at(&play, 2)->ledger;
    assert_near(volume_ml(ledger->supplied), 550, 0.05);
    assert_near(volume_ml(ledger->lost), 50, 0.05);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_layer_ends_on_its_key),
        cmocka_unit_test(an_overshoot_takes_nothing_from_other_layers),
        cmocka_unit_test(a_key_may_fall_within_the_overshoot_of_another_layer),
        cmocka_unit_test(layers_that_trade_places_stay_in),
        cmocka_unit_test(liquid_that_has_sunk_is_taken_back),
        cmocka_unit_test(an_overshoot_does_not_spill_from_a_tilted_vessel),
        cmocka_unit_test(a_dip_gives_back_only_what_it_took),
        cmocka_unit_test(the_ledger_books_only_what_came_and_went),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
