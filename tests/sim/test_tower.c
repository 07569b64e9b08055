#include "scene/presets/vessels.h"
#include "support/streams.h"
#include "support/touching.h"

static double share_full(const Play *play, size_t glass) {
    return play_ml(play, glass) / volume_ml(play->scene->vessels.items[glass].shape->capacity);
}

// The worst difference from the textbook recurrence, in glasses.
static double worst_error(const Play *play, int rows, long double glasses, long double split) {
    long double row[202] = {glasses};
    double worst = 0;
    size_t glass = 0;
    for (int r = 0; r < rows; r++) {
        long double carried = 0;
        for (int c = 0; c <= r + 1; c++) {
            const long double over = fmaxl(row[c] - 1, 0);
            worst = c <= r ? fmax(worst, fabs(share_full(play, glass++) - (double)fminl(row[c], 1)))
                           : worst;
            row[c] = carried + over * split;
            carried = over * (1 - split);
        }
    }
    return worst;
}

static Play tower(const char *physics, int rows, const char *keys, double glasses, double seconds) {
    return play_start(
        scene_from_format("physics: %s\nobjects: [{type: tower, name: t, rows: %d, %s},"
                          " {type: tap, over: t, rate: %.17g glasses/s, amount: %.17g glasses}]",
                          physics, rows, keys, glasses / seconds, glasses));
}

static void four_rows_fill_as_the_textbook_says(void **state) {
    static const double FILLS[] = {1, 1, 1, 1, 1, 1, 0.075, 0.725, 0.725, 0.075};
    for (int natural = 0; natural < 2; natural++) {
        Play play = tower(natural ? "natural" : "ideal", 4, "", 7.6, 4);
        const Frame *frame = play_at(&play, natural ? 7 : 4.01);
        assert_int_equal(frame->ledger.falling + frame->ledger.lost, 0);
        for (size_t i = 0; i < COUNT_OF(FILLS); i++) {
            assert_near(share_full(&play, i), FILLS[i], 1e-7);
        }
        play_end(&play);
    }
}

static void a_round_bowl_rises_fast_and_then_slowly(void **state) {
    Play play = tower("ideal", 1, "", 1, 1);
    for (int i = 1; i <= 10; i++) {
        const double h = play_at(&play, i / 10.0)->vessels.items[0].height;
        assert_near(M_PI * h * h * (5 - h / 3), play_ml(&play, 0), 1e-3 * 261.8);
    }
    play_end(&play);
}

static void a_hundred_rows_match_the_recurrence(void **state) {
    static const double GLASSES[] = {25, 1000.3, 100000, 123456789, 1e9};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(GLASSES); i++) {
        Play play = tower("ideal", 100, "", GLASSES[i], 0.1);
        play_at(&play, 0.11);
        worst = fmax(worst, worst_error(&play, 100, GLASSES[i], 0.5));
        play_end(&play);
    }
    print_message("worst fill error: %.1e of a glass\n", worst);
    assert_true(worst < 1e-6);
}

static void an_uneven_split_is_followed(void **state) {
    for (int natural = 0; natural < 2; natural++) {
        Play play = tower(natural ? "natural" : "ideal", 6, "split: 70%", 12, 1);
        play_at(&play, 6);
        assert_near(worst_error(&play, 6, 12, 0.7L), 0, 1e-6);
        play_end(&play);
    }
}

static void streams_land_in_the_glasses_below_at_any_rate(void **state) {
    static const double SECONDS[] = {0.02, 0.7, 4};
    double worst = 0;
    for (size_t i = 0; i < PRESET_PLAIN_COUNT * COUNT_OF(SECONDS); i++) {
        const Preset *preset = &PRESETS[i / COUNT_OF(SECONDS)];
        const double seconds = SECONDS[i % COUNT_OF(SECONDS)];
        if (preset->closed) {
            continue;
        }
        // The bottom row's middle glass overflows between two that are not full.
        char *keys = mem_format("glass: {shape: %s}", preset->name);
        Play play = tower("natural", 3, keys, 6, seconds);
        for (int k = 1; k == 1 || play.frame.streams.count > 0; k++) {
            assert_true(play_at(&play, k * 0.103)->time < seconds + 4);
            assert_streams_are_sound(&play);
        }
        worst = fmax(worst, worst_error(&play, 3, 6, 0.5));
        mem_free(keys);
        play_end(&play);
    }
    print_message("worst fill error: %.1e of a glass\n", worst);
    assert_true(worst < 0.005);
}

static void a_tap_may_hang_over_any_glass(void **state) {
    for (int i = 0; i < 12; i++) {
        const int column = i % 3;
        Play play = play_start(scene_from_format(
            "physics: %s\nobjects: [{type: tower, name: t, rows: 4, glass: {shape: %s}},"
            " {type: tap, over: t.2.%d, rate: 2 glasses/s, amount: 2 glasses}]",
            i / 3 % 2 ? "ideal" : "natural", i < 6 ? "bowl" : "coupe", column));
        play_at(&play, 3);
        assert_near(share_full(&play, 3 + column), 1, 1e-6);
        assert_near(share_full(&play, 6 + column), 0.5, 1e-6);
        assert_near(share_full(&play, 7 + column), 0.5, 1e-6);
        play_end(&play);
    }
}

static void a_tower_fills_as_ever_while_it_moves(void **state) {
    Play play = play_start(scene_from_text(
        "objects: [{type: tower, rows: 4, at: {0s: [0, 0], 3s: [30, 9]}, glass: {shape: coupe, "
        "size: [10, 5], slosh: 0}},"
        " {type: tap, at: {0s: [0, 50], 3s: [30, 59]}, rate: 1000, amount: 2000}]"));
    const Frame *frame = play_at(&play, 5);
    assert_near(worst_error(&play, 4,
                            (double)frame->ledger.supplied /
                                (double)play.scene->vessels.items[0].shape->capacity,
                            0.5),
                0, 1e-6);
    play_end(&play);
}

static void glasses_rest_on_one_another_without_overlap(void **state) {
    for (size_t i = 0; i < PRESET_PLAIN_COUNT; i++) {
        Scene *scene = scene_from_format("objects: [{type: tower, rows: 3, glass: {shape: %s}}]",
                                         PRESETS[i].name);
        const Glassware *shape = scene->vessels.items[0].shape;
        for (size_t a = 0; a < 6; a++) {
            for (size_t b = a + 1; b < 6; b++) {
                Pose upper = placement_pose(&scene->vessels.items[a].placement, 0);
                upper.origin.y += 1e-6; // they may touch
                assert_false(glasses_cross(shape, upper, shape,
                                           placement_pose(&scene->vessels.items[b].placement, 0)));
            }
        }
        scene_free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_rows_fill_as_the_textbook_says),
        cmocka_unit_test(a_round_bowl_rises_fast_and_then_slowly),
        cmocka_unit_test(a_hundred_rows_match_the_recurrence),
        cmocka_unit_test(an_uneven_split_is_followed),
        cmocka_unit_test(streams_land_in_the_glasses_below_at_any_rate),
        cmocka_unit_test(a_tap_may_hang_over_any_glass),
        cmocka_unit_test(a_tower_fills_as_ever_while_it_moves),
        cmocka_unit_test(glasses_rest_on_one_another_without_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
