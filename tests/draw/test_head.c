// A head of foam: how much there is, and where it shows.
#include "support/shot.h"

static Play pint(const char *style, double pitch, const char *liquid, const char *fill) {
    return play_start(scene_from_format(
        "{size: 160x160, background: black, style: %s, camera: {pitch: %g, at: [0, 8], height: 24},"
        " objects: [{type: vessel, shape: cylinder, size: [8, 14], liquid: %s, fill: %s}]}",
        style, pitch, liquid, fill));
}

static uint32_t green_at(Play *play, Vec2 at) {
    Picture picture = shot_at(play, 0, PASSES_FULL);
    const uint32_t green = picture.pixels[shot_index(play, at)] >> 8 & 255;
    picture_free(&picture);
    return green;
}

static void foam_stands_on_beer_and_domes_over_the_rim_in_every_style(void **state) {
    static const char *const STYLES[] = {"glass", "flat", "toon", "pixel", "diagram"};
    for (size_t i = 0; i < 2 * COUNT_OF(STYLES); i++) {
        const double pitch = i % 2 ? 10 : 0;
        Play half = pint(STYLES[i / 2], pitch, "beer", "7cm");
        Play full = pint(STYLES[i / 2], pitch, "beer", "13.5cm");
        Play wine = pint(STYLES[i / 2], pitch, "wine", "7cm");
        assert_true(green_at(&half, vec2(0, 8.7)) > 200);
        assert_true(green_at(&half, vec2(0, 11.8)) < 120);
        assert_true(green_at(&full, vec2(0, 15.3)) > 200);
        assert_true(green_at(&wine, vec2(0, 8.9)) < 120);
        play_end(&half);
        play_end(&full);
        play_end(&wine);
    }
}

static void froth_grows_with_the_pour_and_then_sinks(void **state) {
    Play play = play_start(
        scene_from_format("{duration: 20s, objects: [{type: vessel, name: p, shape: pint}, "
                          "{type: tap, over: p, liquid: %s, rate: 100, amount: 200}]}",
                          "beer"));
    assert_near(play_at(&play, 0)->vessels.items[0].froth, 0, 0);
    const double early = play_at(&play, 1)->vessels.items[0].froth;
    const double poured = play_at(&play, 4)->vessels.items[0].froth;
    assert_true(early > 0 && poured > 1.5 * early);
    assert_near(play_at(&play, 16)->vessels.items[0].froth, poured * exp(-1), 0.01);
    assert_near(play_ml(&play, 0), 200, 1e-6);
    play_end(&play);
}

static Play poured_mug(const char *style, double pitch) {
    return play_start(scene_from_format(
        "{size: 120x120, style: %s, duration: 30s, background: transparent, pixel_size: 1,"
        " camera: {pitch: %g, at: [0, 8], height: 24}, objects: ["
        "{type: vessel, name: m, shape: cup, size: [8, 12], visible: false},"
        "{type: tap, over: m, height: 12, liquid: beer, rate: 200, amount: 410, visible: false}]}",
        style, pitch));
}

// The lowest row with foam outside the glass, and how many pixels there are of it.
static Vec2 spilt_at(Play *play, double time) {
    Picture picture = shot_at(play, time, 1U << PASS_FRONT);
    Vec2 spilt = {0};
    for (int i = 0; i < picture.width * picture.height; i++) {
        const int row = i / picture.width;
        spilt = picture.pixels[i] >> 24 > 100 ? vec2(row, spilt.y + 1) : spilt;
    }
    picture_free(&picture);
    return spilt;
}

// Five rows are a centimetre.
static void runs_creep_down_and_never_climb(void **state) {
    Play play = poured_mug("flat", 15);
    const Vec2 first = spilt_at(&play, 2.25);
    Vec2 last = first;
    for (int quarter = 10; quarter <= 32; quarter++) {
        const Vec2 now = spilt_at(&play, quarter / 4.0);
        assert_in_range(now.x, last.x, last.x + 4);
        last = now;
    }
    assert_true(last.x > 60 && last.x > first.x + 15);
    play_end(&play);
}

static void runs_thin_away_where_they_stop(void **state) {
    Play play = poured_mug("flat", 15);
    const Vec2 first = spilt_at(&play, 9);
    Vec2 last = first;
    for (int second = 10; second <= 12; second++) {
        const Vec2 now = spilt_at(&play, second);
        assert_near(now.x, first.x, 1);
        assert_true(now.y <= last.y);
        last = now;
    }
    assert_true(last.y < first.y);
    play_end(&play);
}

// The share of the middle of the surface that is pale.
static double foamy_share(Play *play, double time) {
    Picture picture = shot_at(play, time, 1U << PASS_LIQUID);
    const double level = play_vessel(play, 0)->level;
    double pale = 0;
    for (int i = 0; i < 400; i++) {
        const int row = i / 20;
        const Vec2 at = {(i % 20 - 9.5) / 5, level + (row - 9.5) / 9};
        pale += (picture.pixels[shot_index(play, at)] >> 8 & 255) > 120;
    }
    picture_free(&picture);
    return pale / 400;
}

static void cola_is_covered_only_while_it_is_poured(void **state) {
    static const char *const STYLES[] = {"glass", "flat", "toon"};
    for (size_t i = 0; i < 2 * COUNT_OF(STYLES); i++) {
        const bool cola = i % 2;
        Play play = play_start(scene_from_format(
            "{size: 240x240, style: %s, duration: 12s, camera: {pitch: 35, at: [0, 7], height: 16},"
            " objects: [{type: vessel, name: g, shape: cylinder, size: [8, 14], liquid: %s,"
            " fill: 4cm}, {type: tap, over: g, liquid: %s, rate: 100, amount: 200}]}",
            STYLES[i / 2], cola ? "cola" : "coffee", cola ? "cola" : "coffee"));
        assert_near(foamy_share(&play, 0), !cola, 0.15);
        assert_near(foamy_share(&play, 2.8), 1, 0.15);
        assert_near(foamy_share(&play, 11), !cola, 0.15);
        play_end(&play);
    }
}

static void runs_do_not_follow_a_sinking_level_up(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 120x120, style: flat, duration: 3s, camera: {pitch: 15, at: [0, 8], height: 24},"
        " objects: [{type: vessel, shape: cup, size: [8, 12], visible: false,"
        " fill: {liquid: beer, height: {0.5s: 100%, 2s: 94%}}}]}"));
    const Vec2 full = spilt_at(&play, 0.5), lower = spilt_at(&play, 2);
    assert_near(lower.x, full.x, 1);
    assert_true(lower.y < full.y);
    play_end(&play);
}

static void a_stream_dents_the_head(void **state) {
    Play play = poured_mug("glass", 30);
    for (int i = 0; i < 2; i++) {
        Picture picture = shot_at(&play, i ? 5 : 1, 1U << PASS_LIQUID | 1U << PASS_FRONT);
        // Beside the stream, the darkest blue between the foam's far edge and its middle.
        uint32_t least = 255;
        for (int y = 0, passed = 0; y < picture.height && passed < 13; y++) {
            const uint32_t pixel = picture.pixels[y * picture.width + 64];
            passed += pixel >> 24 == 255;
            least = pixel >> 24 == 255 && (pixel & 255) < least ? pixel & 255 : least;
        }
        assert_int_equal(least < 170, i == 0);
        picture_free(&picture);
    }
    play_end(&play);
}

static void a_dome_has_the_outline_of_its_style(void **state) {
    static const char *const STYLES[] = {"{like: pixel, ink: lime}", "{like: toon, ink: lime}",
                                         "{like: flat, outline: 1, ink: lime}"};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        Play play = poured_mug(STYLES[i], 15);
        Picture picture = shot_at(&play, 4, 1U << PASS_FRONT);
        for (int x = 45; x < 75; x++) {
            int y = 0;
            while (picture.pixels[y * picture.width + x] == 0) {
                y++;
            }
            assert_int_equal(picture.pixels[y * picture.width + x] & 0xff00ff, 0);
        }
        picture_free(&picture);
        play_end(&play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foam_stands_on_beer_and_domes_over_the_rim_in_every_style),
        cmocka_unit_test(froth_grows_with_the_pour_and_then_sinks),
        cmocka_unit_test(runs_creep_down_and_never_climb),
        cmocka_unit_test(runs_thin_away_where_they_stop),
        cmocka_unit_test(cola_is_covered_only_while_it_is_poured),
        cmocka_unit_test(runs_do_not_follow_a_sinking_level_up),
        cmocka_unit_test(a_stream_dents_the_head),
        cmocka_unit_test(a_dome_has_the_outline_of_its_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
