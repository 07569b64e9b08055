// A style is only its numbers: any mix of them draws, and each does what it says.
#include <stdlib.h>

#include "support/shot.h"

static const char ALL_KINDS[] =
    "size: 200x120\nstyle: %s\nduration: 1\nparticles: {spacing: 0.8}\nobjects:\n"
    "- {type: vessel, name: cup, shape: beaker, fill: [{liquid: lava, amount: 20%%},\n"
    "   {liquid: champagne, amount: 30%%}]}\n"
    "- {type: tap, over: cup}\n"
    "- {type: vessel, shape: flask, at: [-12, 0], cork: true, fill: 40%%}\n"
    "- {type: wall, points: [[8, 9], [8, 0], [24, 0], [24, 9]]}\n"
    "- {type: blob, shape: box, size: [14, 4], at: [16, 3]}\n"
    "- {type: body, shape: circle, size: [3, 3], at: [16, 6]}\n"
    "- {type: pipe, points: [[8, 14], [24, 14]], width: 2}\n"
    "- {type: drain, shape: box, size: [4, 1], at: [0, -3]}\n";

static void restyle(Scene *scene, const Style *style) {
    scene->style = style;
    for (size_t i = 0; i < scene->objects.count; i++) {
        scene->objects.items[i].style = style;
    }
}

// Of the channels, in levels.
static double mean_difference(const Picture *a, const Picture *b, bool mirrored) {
    double sum = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        const int other = mirrored ? i - i % a->width + a->width - 1 - i % a->width : i;
        for (int shift = 0; shift < 32; shift += 8) {
            sum += abs((int)(a->pixels[i] >> shift & 255) - (int)(b->pixels[other] >> shift & 255));
        }
    }
    return sum / (4.0 * a->width * a->height);
}

static void light_from_the_right_gives_the_mirror_image(void **state) {
    static const char *const STYLES[] = {"glass", "toon"};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        Scene *scene = scene_from_format(
            "size: 200x300\nstyle: %s\nbackground: black\ncamera: {at: [0, 8], height: 30}\n"
            "objects:\n- {type: vessel, name: v, shape: wine, fill: 60%%, cork: true}\n"
            "- {type: tap, at: [0, 19], from: 5s}\n"
            "- {type: wall, shape: box, size: [12, 3], at: [0, -4]}\n",
            STYLES[i]);
        Play play = play_start(scene);
        Picture left = shot_at(&play, 0, 0);
        Style style = *scene->style;
        style.light.x = -style.light.x;
        restyle(scene, &style);
        Picture right = shot_at(&play, 0, 0);
        assert_true(mean_difference(&left, &right, false) > 1);
        assert_near(mean_difference(&left, &right, true), 0, 0.05);
        picture_free(&left);
        picture_free(&right);
        play_end(&play);
    }
}

static void half_a_strength_lies_between_none_and_all(void **state) {
    Scene *scene = scene_from_format(ALL_KINDS, "glass");
    const Style glass = *scene->style;
    Style style = glass;
    restyle(scene, &style);
    Play play = play_start(scene);
    double *strengths[] = {&style.shadow, &style.glow, &style.gloss, &style.refraction};
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        Picture pictures[3];
        for (int k = 0; k < 3; k++) {
            *strengths[i] = k / 2.0;
            style.solids.shadow = style.shadow;
            pictures[k] = shot_at(&play, 0.4, 0);
        }
        const double half = mean_difference(&pictures[0], &pictures[1], false);
        const double whole = mean_difference(&pictures[0], &pictures[2], false);
        assert_true(half > 0.3 * whole && half < 0.8 * whole);
        for (int k = 0; k < 3; k++) {
            picture_free(&pictures[k]);
        }
    }
    play_end(&play);
}

static bool toss(uint64_t *seed) {
    return random_between(seed, 0, 1) < 0.5;
}

static void any_mix_draws_the_same_from_the_cache(void **state) {
    Scene *scene = scene_from_format(ALL_KINDS, "toon");
    const Style toon = *scene->style;
    Play play = play_start(scene);
    Picture kept = picture_create(scene->width, scene->height);
    uint64_t seed = 9;
    for (size_t round = 0; round < property_rounds(24); round++) {
        Style style = toss(&seed) ? toon : (Style){.light = toon.light};
        style.shading = (Shading)(round % 3);
        style.glass.finish = (GlassFinish)(round / 3 % (GLASS_WIREFRAME + 1));
        bool *flags[] = {&style.pixelated, &style.decoration, &style.schematic, &style.wireframe,
                         &style.marks};
        for (size_t i = 0; i < COUNT_OF(flags); i++) {
            *flags[i] = toss(&seed);
        }
        style.glow = style.refraction = toss(&seed);
        restyle(scene, &style);
        Painter *painter =
            painter_create(scene, (PainterOptions){.width = kept.width, .height = kept.height});
        const double time = 0.04 * (double)(round % 24);
        for (int frame = 0; frame < 4; frame++) {
            assert_true(
                painter_draw(painter, play_at(&play, time + 0.01 * frame), &kept, &(Error){0}));
        }
        Picture fresh = shot_at(&play, time + 0.01 * 3, 0);
        assert_near(mean_difference(&kept, &fresh, false), 0, 0);
        picture_free(&fresh);
        painter_destroy(painter);
    }
    picture_free(&kept);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_from_the_right_gives_the_mirror_image),
        cmocka_unit_test(half_a_strength_lies_between_none_and_all),
        cmocka_unit_test(any_mix_draws_the_same_from_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
