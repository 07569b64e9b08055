// Small sprites in a fixed palette.
#include "support/shot.h"

#include "scene/presets/vessels.h"

enum { NAVY = 0x1d2b53, DARK_GREY = 0x5f574f, GREY = 0xc2c3c7, LILAC = 0x83769c };

static Play potion(const char *shape, int side, int pitch, uint32_t color) {
    return play_start(scene_from_format(
        "{size: %dx%d, style: pixel, pixel_size: 1, background: transparent, camera: {pitch: %d},"
        " palette: ['#000000', '#1d2b53', '#7e2553', '#008751', '#ab5236', '#5f574f', '#c2c3c7',"
        " '#fff1e8', '#ff004d', '#ffa300', '#ffec27', '#00e436', '#29adff', '#83769c', '#ff77a8',"
        " '#ffccaa'], objects: [{type: vessel, shape: %s, cork: true,"
        " fill: {liquid: '#%06x', amount: 50%%}}]}",
        side, side, pitch, shape, color));
}

static Picture pass_of(Play play, Passes passes) {
    Picture picture = shot_at(&play, 0, passes);
    play_end(&play);
    return picture;
}

static void the_bottle_is_the_same_whatever_it_holds(void **state) {
    const Passes glass = 1U << PASS_BACK | 1U << PASS_FRONT;
    uint64_t seed = 3;
    for (int pitch = 0; pitch <= 20; pitch += 20) {
        Picture first = pass_of(potion("potion", 32, pitch, 0xff004d), glass);
        for (int i = 0; i < 12; i++) {
            // The first has tints that are all but the colour of the glass.
            const uint32_t color = i ? (uint32_t)random_between(&seed, 0, 0xffffff) : 0x5a9be0;
            Picture other = pass_of(potion("potion", 32, pitch, color), glass);
            assert_memory_equal(first.pixels, other.pixels, sizeof *first.pixels * 32 * 32);
            picture_free(&other);
        }
        picture_free(&first);
    }
}

static void a_vivid_liquid_has_no_grey_and_nothing_of_its_glass(void **state) {
    static const uint32_t COLORS[] = {0x29adff, 0x008751, 0x00e436, 0xff77a8, 0x7e2553,
                                      0xffec27, 0xffa300, 0xff004d, 0xa259e6, 0x2f6bff};
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        Picture liquid = pass_of(potion("potion", 32, 20, COLORS[i]), 1U << PASS_LIQUID);
        for (int k = 0; k < 32 * 32; k++) {
            const uint32_t color = liquid.pixels[k] & 0xffffff;
            assert_true(color != DARK_GREY && color != GREY && color != LILAC && color != NAVY);
        }
        picture_free(&liquid);
    }
}

static uint32_t pixel_or_none(const Picture *picture, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < picture->width && y < picture->height;
    return inside ? picture->pixels[y * picture->width + x] : 0;
}

// Neither the frame nor the background touches anything but ink.
static void every_corked_preset_has_its_whole_outline(void **state) {
    int gaps = 0;
    for (int i = 0; i < 6 * PRESET_PLAIN_COUNT; i++) {
        const Preset *preset = &PRESETS[i / 6];
        const int side = 16 << i % 3, pitch = i % 2 * 20;
        if (preset->closed) {
            continue;
        }
        Picture picture = pass_of(potion(preset->name, side, pitch, 0xff004d), PASSES_FULL);
        for (int k = 0; k < side * side; k++) {
            const int x = k % side, y = k / side;
            const bool bare =
                !pixel_or_none(&picture, x - 1, y) || !pixel_or_none(&picture, x + 1, y) ||
                !pixel_or_none(&picture, x, y - 1) || !pixel_or_none(&picture, x, y + 1);
            if (bare && picture.pixels[k] && (picture.pixels[k] & 0xffffff) != NAVY) {
                print_message("%s at %d px, pitch %d: %d, %d\n", preset->name, side, pitch, x, y);
                gaps++;
            }
        }
        picture_free(&picture);
    }
    assert_int_equal(gaps, 0);
}

// Down its middle there is cork, and then never again.
static void a_small_cork_from_above_is_not_striped(void **state) {
    static const char *const SHAPES[] = {"potion", "flask", "bottle", "tube", "jar", "longneck"};
    for (size_t i = 0; i < 2 * COUNT_OF(SHAPES); i++) {
        const int side = 16 << i % 2;
        Picture picture = pass_of(potion(SHAPES[i / 2], side, 20, 0x008751), PASSES_FULL);
        int stripes = 0;
        for (int y = 0, before = 0; y < side; y++) {
            const uint32_t color = picture.pixels[y * side + side / 2 - 1] & 0xffffff;
            const int cork = color == 0xffa300 || color == 0xffccaa || color == 0xab5236;
            stripes += cork && !before;
            before = cork;
        }
        assert_int_equal(stripes, 1);
        picture_free(&picture);
    }
}

static void a_tiny_bottle_from_above_is_not_lopsided(void **state) {
    for (int pitch = 5; pitch <= 45; pitch += 10) {
        Picture picture = pass_of(potion("potion", 16, pitch, 0xff004d), PASSES_FULL);
        for (int k = 0; k < 16 * 16; k++) {
            assert_int_equal(picture.pixels[k] >> 24, picture.pixels[k ^ 15] >> 24);
        }
        picture_free(&picture);
    }
}

static void a_round_belly_has_no_spike(void **state) {
    for (int i = 0; i < 40; i++) {
        char *shape = mem_format("potion, size: [%g, 12]", 9 + 0.08 * i);
        Picture picture = pass_of(potion(shape, 16 << i % 2, 0, 0xff004d), PASSES_FULL);
        int tall = 0;
        for (int x = 0; x < picture.width && tall == 0; x++) {
            for (int y = 0; y < picture.height; y++) {
                tall += pixel_or_none(&picture, x, y) != 0;
            }
        }
        assert_true(tall >= 2);
        picture_free(&picture);
        mem_free(shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bottle_is_the_same_whatever_it_holds),
        cmocka_unit_test(a_vivid_liquid_has_no_grey_and_nothing_of_its_glass),
        cmocka_unit_test(a_tiny_bottle_from_above_is_not_lopsided),
        cmocka_unit_test(a_round_belly_has_no_spike),
        cmocka_unit_test(every_corked_preset_has_its_whole_outline),
        cmocka_unit_test(a_small_cork_from_above_is_not_striped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
