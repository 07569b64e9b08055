// Styles that a scene sets and names.
#include <stdlib.h>

#include "support/shot.h"

typedef enum Thing { VESSEL, STREAM, SOLID, PARTICLES, THING_COUNT } Thing;

static const struct {
    const char *objects;
    Passes passes;
} THINGS[] = {
    {"{type: vessel, shape: beaker, fill: 60%}", 0},
    {"{type: tap, at: [0, 11], rate: 300, width: 2}", 1U << PASS_STREAM},
    {"{type: wall, shape: circle, size: [9, 9], at: [0, 5]}", 0},
    {"{type: blob, shape: circle, size: [8, 8], at: [0, 24]}", 1U << PASS_LIQUID},
};

static Picture picture_of(Thing thing, const char *style) {
    Play play = play_start(scene_from_format(
        "size: 96x96\npixel_size: 1\nbackground: gray\nparticles: {spacing: 0.75}\n"
        "bounds: [[-20, -20], [20, 40]]\ncamera: {at: [0, 5], height: 14}\nstyle: %s\nobjects: "
        "[%s]",
        style, THINGS[thing].objects));
    const Picture picture = shot_at(&play, 0.2, THINGS[thing].passes);
    play_end(&play);
    return picture;
}

// Pixels of which a channel differs by more than an eye would overlook.
static int changed_pixels(Thing thing, const char *one, const char *other) {
    Picture a = picture_of(thing, one), b = picture_of(thing, other);
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        int most = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            most |= abs((int)(a.pixels[i] >> shift & 255) - (int)(b.pixels[i] >> shift & 255));
        }
        count += most >= 8;
    }
    picture_free(&a);
    picture_free(&b);
    return count;
}

static void each_key_shows(void **state) {
    enum {
        V = 1 << VESSEL,
        S = 1 << STREAM,
        W = 1 << SOLID,
        P = 1 << PARTICLES,
        ALL = V | S | W | P
    };
    static const struct {
        const char *before, *after;
        int things;
    } CASES[] = {
        {"glass", "{shadow: false}", V | W},
        {"flat", "{like: flat, shadow: true}", V | W},
        {"glass", "{gloss: false}", ALL},
        {"flat", "{like: flat, gloss: 1}", V | S | W},
        {"glass", "{shading: false}", ALL},
        {"flat", "{like: flat, shading: 1}", ALL},
        {"toon", "{like: toon, shading: 0.3}", V | W | P},
        {"glass", "{band: false}", V | P},
        {"flat", "{like: flat, band: true}", V | P},
        {"glass", "{outline: 1}", ALL},
        {"toon", "{like: toon, outline: false}", ALL},
        {"pixel", "{like: pixel, outline: false}", V | W | P},
        {"toon", "{like: toon, ink: red}", ALL},
        {"glass", "{tones: 2}", ALL},
        {"toon", "{like: toon, tones: 4}", ALL},
        {"glass", "{light: right}", ALL},
        {"glass", "{refraction: false}", V},
        {"glass", "{marks: false}", V},
        {"glass", "{marks: true}", V},
        {"glass", "{glass: solid}", V},
        {"glass", "{glass_color: red}", V},
        {"glass", "{flutter: false}", S},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (Thing thing = 0; thing < THING_COUNT; thing++) {
            if (CASES[i].things >> thing & 1 &&
                changed_pixels(thing, CASES[i].before, CASES[i].after) < 8) {
                fail_msg("%s does not show on %s", CASES[i].after, THINGS[thing].objects);
            }
        }
    }
}

static void equal_styles_are_one(void **state) {
    Scene *scene = scene_from_text("styles: {bold: {like: mine, tones: 3}, mine: {like: toon, "
                                   "gloss: 50%}, toon: {like: toon, shadow: no}}\nstyle: mine\n"
                                   "objects:\n- {type: vessel, style: {tones: 3}}\n"
                                   "- {type: vessel, style: bold}\n"
                                   "- {type: vessel, style: {like: glass, shadow: true}}\n");
    const Object *objects = scene->objects.items;
    assert_ptr_equal(objects[0].style, objects[1].style);
    assert_near(objects[0].style->gloss, 0.5, 0);
    assert_near(objects[0].style->shadow, 0, 0);
    assert_int_equal(objects[0].style->glass.finish, GLASS_INKED);
    assert_int_equal(objects[2].style->number, 0);
    // Particles are drawn in this order, whatever addresses the styles have.
    assert_int_equal(scene->style->number, 2);
    assert_int_equal(objects[0].style->number, 3);
    scene_free(scene);
}

static void faults_are_named(void **state) {
    static const char *const CASES[][2] = {
        {"styles: {mine: {}}\nstyle: mien", "did you mean 'mine'"},
        {"styles: {a: {like: b}, b: a}", "starts from itself"},
        {"styles: {a: {gloss: 2}}", "'gloss'"},
        {"style: {shadows: false}", "did you mean 'shadow'"},
        {"style: {band: wide}", "true, false, or from 0 to 1"},
        {"style: {like: pixel, tones: smooth}", "cannot be smooth"},
        {"style: {glass: pixel}", "only with 'like: pixel'"},
        {"styles: [toon]", "a map from names to styles"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(scene_refusal(CASES[i][0]), CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_shows),
        cmocka_unit_test(equal_styles_are_one),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
