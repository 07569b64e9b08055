// Shadows, caustics and glows round a vessel, and the shading of what is in it, from above.
#include "support/shot.h"

static Color color_at(const Play *play, const Picture *picture, double x, double y) {
    return color_unpack(picture->pixels[shot_index(play, vec2(x, y))]);
}

static double brightness(Color color) {
    return color.r + color.g + color.b;
}

// The middle of a picture's alpha, in pixels.
static Vec2 weight_center(const Picture *picture) {
    Vec2 sum = {0};
    double weight = 0;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            const double alpha = picture->pixels[y * picture->width + x] >> 24;
            sum = vec2_along(sum, vec2(x, y), alpha);
            weight += alpha;
        }
    }
    assert_true(weight > 0);
    return vec2_scale(sum, 1 / weight);
}

static void a_glow_is_centred_on_its_liquid(void **state) {
    static const char *const KEYS[] = {"fills_from: left", "fills_from: right", "fills_from: top",
                                       "fills_from: bottom", "form: slab"};
    for (size_t i = 0; i < 3 * COUNT_OF(KEYS); i++) {
        Play play = play_start(scene_from_format(
            "{size: 160x160, background: black, style: {shadow: false, refraction: false}, camera: "
            "{at: [0, 0], height: 64}, liquids: {red: {glow: 1}}, objects: [{type: vessel, shape: "
            "box, size: [24, 6], closed: true, angle: %zu, %s, liquid: red, fill: 30%%}]}",
            i % 3 * 55, KEYS[i / 3]));
        SCOPED_BY(picture_free) Picture glow = shot_at(&play, 0, 1U << PASS_SHADOW);
        SCOPED_BY(picture_free) Picture liquid = shot_at(&play, 0, 1U << PASS_LAYERS);
        assert_near(vec2_distance(weight_center(&glow), weight_center(&liquid)), 0, 1);
        play_end(&play);
    }
}

static void a_caustic_is_rich_and_starts_at_a_dark_foot(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 400x300, background: '#463bbd', style: {refraction: false}, camera: {pitch: 20, "
        "at: [0, 2], height: 15}, "
        "objects: [{type: vessel, shape: box, form: round, size: [6, 8], thickness: 0.2, fill: "
        "{liquid: '#ffb020', amount: 80%}}]}"));
    SCOPED_BY(picture_free)
    Picture picture = shot_at(&play, 0, 1U << PASS_BACKGROUND | 1U << PASS_SHADOW);
    for (int32_t i = 0; i <= 10; i++) {
        const Color lit = color_at(&play, &picture, 3.4 + 0.1 * i, -0.9);
        assert_true(lit.r > 0.55 && lit.b < 0.45 * lit.r);
    }
    const double floor = brightness(color_at(&play, &picture, -8, 0));
    assert_true(brightness(color_at(&play, &picture, -3.2, -0.2)) < 0.5 * floor);
    play_end(&play);
}

static void a_glow_lights_a_shelf_and_fades_before_its_edge(void **state) {
    static const char SCENE[] =
        "{size: 400x300, background: black, camera: {pitch: 20, at: [0, 2], height: 15}, liquids: "
        "{lime: {glow: 1}}, objects: [{type: wall, shape: box, size: [30, 2], at: [0, -1.2], "
        "color: '#7a4a28'}, {type: vessel, shape: box, form: round, size: [6, 8], thickness: 0.2, "
        "fill: {liquid: lime, amount: 80%}}]}";
    Play play = play_start(scene_from_text(SCENE));
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 1U << PASS_BACK);
    const double plain = color_at(&play, &picture, 9.5, -0.2).g;
    assert_true(color_at(&play, &picture, -4, -0.2).g > plain + 0.1);
    assert_true(color_at(&play, &picture, 4, -0.2).g > plain + 0.1);
    assert_near(color_at(&play, &picture, 4, -1.3).g, color_at(&play, &picture, 9.5, -1.3).g, 0.03);
    play_end(&play);
}

static void a_spout_does_not_draw_the_shadow_aside(void **state) {
    for (int32_t pitch = 0; pitch <= 20; pitch += 20) {
        Play play =
            play_start(scene_from_format("{size: 200x200, style: {light: 90}, camera: {pitch: %d, "
                                         "at: [0, 0], height: 50}, objects: "
                                         "[{type: vessel, shape: teapot, material: ceramic}]}",
                                         pitch));
        SCOPED_BY(picture_free) Picture shadow = shot_at(&play, 0, 1U << PASS_SHADOW);
        const Glassware *shape = play.scene->vessels.items[0].shape;
        const double x = (weight_center(&shadow).x - 99.5) / 4;
        assert_near(x, shape->blown->axis, 0.3);
        play_end(&play);
    }
}

// So along any line out from its lightest spot it only darkens, as far as its rim light.
static void a_full_orb_is_shaded_as_a_sphere(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 200x200, camera: {pitch: 14, at: [0, 5], height: 12}, objects: [{type: vessel, "
        "shape: circle, size: [10, 10], fill: {liquid: '#e01230', amount: 100%}}]}"));
    SCOPED_BY(picture_free) Picture picture = shot_at(&play, 0, 1U << PASS_LIQUID);
    const double lightest = brightness(color_at(&play, &picture, -1.7, 6.7));
    assert_true(brightness(color_at(&play, &picture, 0.5, 9.2)) < lightest - 0.2);
    assert_true(brightness(color_at(&play, &picture, -3.8, 3.2)) < lightest - 0.2);
    for (int32_t i = 0; i < 20; i++) {
        const double far = 0.1 * i, left = brightness(color_at(&play, &picture, -1 - far, 6 - far));
        assert_near(brightness(color_at(&play, &picture, -1 + far, 6 + far)), left, 0.2);
    }
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glow_is_centred_on_its_liquid),
        cmocka_unit_test(a_caustic_is_rich_and_starts_at_a_dark_foot),
        cmocka_unit_test(a_glow_lights_a_shelf_and_fades_before_its_edge),
        cmocka_unit_test(a_spout_does_not_draw_the_shadow_aside),
        cmocka_unit_test(a_full_orb_is_shaded_as_a_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
