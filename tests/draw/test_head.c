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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foam_stands_on_beer_and_domes_over_the_rim_in_every_style),
        cmocka_unit_test(froth_grows_with_the_pour_and_then_sinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
