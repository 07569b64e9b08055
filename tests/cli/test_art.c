// What an artist asks of the commands: palettes, parts of a clip, and liquid that is cut off.
#include <string.h>

#include "base/memory.h"
#include "support/cli.h"
#include "support/decode.h"

// Black, two blues, three reds from dark to light, a brown, a grey and white.
static const uint32_t PALETTE[] = {0x000000, 0x1d2b53, 0x29adff, 0x7e2553, 0xff004d,
                                   0xff77a8, 0xab5236, 0xc2c3c7, 0xfff1e8};

static const char POTION[] = "size: 32x32\nfps: 4\nduration: 0.5s\nstyle: pixel\npixel_size: 1\n"
                             "background: transparent\npalette: p.hex\nobjects:\n"
                             "- {type: vessel, name: f, shape: flask, cork: true,\n"
                             "   fill: {liquid: '#f01848', amount: 65%}}\n";

static void write_potion(void) {
    const char *hex = "", *gimp = "GIMP Palette\r\nName: a\r\n# by hand\r\n";
    for (size_t i = 0; i < COUNT_OF(PALETTE); i++) {
        hex = sandbox_format("%s%06x\n", hex, PALETTE[i]);
        gimp = sandbox_format("%s%3u %3u\t%u  entry\r\n", gimp, PALETTE[i] >> 16,
                              PALETTE[i] >> 8 & 255, PALETTE[i] & 255);
    }
    sandbox_write("p.hex", hex);
    sandbox_write("p.gpl", gimp);
    sandbox_write("potion.yaml", POTION);
}

// A bit for each entry. Every pixel must be one of them, or quite transparent.
static uint32_t entries_in(Decoded picture) {
    uint32_t seen = 0;
    for (int i = 0; i < picture.count * picture.width * picture.height; i++) {
        const uint32_t pixel = decode_pixel(picture, i / (picture.width * picture.height),
                                            i % picture.width, i / picture.width % picture.height);
        size_t entry = 0;
        while (entry < COUNT_OF(PALETTE) && pixel != (PALETTE[entry] | 0xff000000)) {
            entry++;
        }
        if (pixel >> 24 != 0 && entry == COUNT_OF(PALETTE)) {
            fail_msg("%08x is not in the palette", pixel);
        }
        seen |= pixel >> 24 != 0 ? 1U << entry : 0;
    }
    return seen;
}

static void every_output_has_only_the_palette(void **state) {
    write_potion();
    static const char *const SETS[] = {"", "--set style=glass --set 'background=[navy, gold]'"};
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        sandbox_expect(0, "pourtrait render potion.yaml %s -o a.gif -o a.webp -o a.apng", SETS[i]);
        sandbox_expect(0, "pourtrait sheet potion.yaml %s -o s.png --scale 1,2", SETS[i]);
        sandbox_expect(0, "pourtrait sheet potion.yaml %s -o c.png --colors 16", SETS[i]);
        static const char *const FILES[] = {"a.gif", "a.webp",   "a.apng",
                                            "s.png", "s@2x.png", "c.png"};
        for (size_t k = 0; k < COUNT_OF(FILES); k++) {
            assert_true(__builtin_popcount(entries_in(decode_file(FILES[k]))) > 4);
        }
    }
}

// Its plain colour and its shadow both lie nearest to the middle red.
static void pixel_art_gets_a_ramp(void **state) {
    write_potion();
    sandbox_expect(0, "pourtrait render potion.yaml --at 0 --pass liquid -o a.png");
    assert_int_equal(entries_in(decode_png("a.png")), 1 << 3 | 1 << 4 | 1 << 5);
}

static void each_kind_of_palette_gives_the_same(void **state) {
    write_potion();
    sandbox_expect(0, "pourtrait render potion.yaml --at 0 -o a.png");
    sandbox_expect(0, "pourtrait render potion.yaml --at 0 --set palette=p.gpl -o b.png");
    sandbox_expect(0, "pourtrait render potion.yaml --at 0 --set palette=a.png -o c.png");
    sandbox_expect(0, "pourtrait render potion.yaml --at 0 -o d.png --set \"palette=[$(sed "
                      "\"s/.*/'#&',/\" p.hex | tr -d '\\n')]\"");
    assert_same_file("a.png", "b.png");
    assert_same_file("a.png", "c.png");
    assert_same_file("a.png", "d.png");
}

static void bad_palettes_are_refused(void **state) {
    sandbox_write("a.hex", "000000\r\n\r\nfff\r\n");
    cli_refused("check s.yaml --set palette=a.hex", "line 3 of 'a.hex' must be a colour");
    sandbox_write("a.gpl", "GIMP Palette\n0 256 0\n");
    cli_refused("check s.yaml --set palette=a.gpl", "line 2 of 'a.gpl' must be red, green");
    sandbox_write("b.hex", "; none\n");
    cli_refused("check s.yaml --set palette=b.hex", "holds no colour");
    sandbox_expect(0, "seq 100000 100256 > c.hex");
    cli_refused("check s.yaml --set palette=c.hex", "limit of 256 colours");
    cli_refused("check s.yaml --set 'palette=[red, \"#0008\"]'", "must be opaque");
}

// Small sprites, whose outlines are a large part of them.
static void the_camera_cuts_no_pixel_art(void **state) {
    write_potion();
    static const char *const SHAPES[] = {"flask", "bottle", "tube", "wine", "mug"};
    for (int i = 0; i < 3 * (int)COUNT_OF(SHAPES); i++) {
        const int side = 16 << i % 3;
        sandbox_expect(
            0, "pourtrait render potion.yaml --at 0 -o a.png --set size=%dx%d --set f.shape=%s",
            side, side, SHAPES[i / 3]);
        const Decoded picture = decode_png("a.png");
        for (int k = 0; k < 4 * side; k++) {
            const int along = k % side, end = k / side % 2 * (side - 1);
            const uint32_t pixel = k < 2 * side ? decode_pixel(picture, 0, along, end)
                                                : decode_pixel(picture, 0, end, along);
            assert_true(pixel >> 24 == 0 || pixel == 0xff1d2b53 || pixel == 0xff000000); // ink
        }
    }
}

static void a_sheet_has_a_part_for_each_layer_and_the_stream(void **state) {
    sandbox_write(
        "p.yaml",
        "size: 48x48\nfps: 5\nduration: 1s\nobjects:\n"
        "- {type: vessel, name: a, fill: [{liquid: red, amount: 20%}, {amount: 30%}]}\n"
        "- {type: vessel, name: b, at: [12, 0]}\nactions: {pour: a, into: b, duration: 1s}\n"
        "clips: {pour: {only: a}, fill: {only: [b]}}\n");
    const Outcome outcome =
        sandbox_expect(0, "pourtrait sheet p.yaml -o t.png --pass shade,light,distortion --data");
    assert_null(strstr(outcome.err, "warning"));
    const char *shade = sandbox_read("t.shade.json", NULL),
               *light = sandbox_read("t.light.json", NULL);
    assert_contains(shade, "\"pour_layer1\"");
    assert_contains(shade, "\"pour_stream\"");
    assert_contains(shade, "\"fill_layer0\"");
    assert_null(strstr(shade, "\"fill_layer1\""));
    assert_contains(light, "\"pour\"");
    assert_contains(light, "\"pour_stream\"");
    assert_null(strstr(strstr(sandbox_read("t.data.json", NULL), "\"fill\": {"), "\"a\": {"));
    sandbox_expect(0, "pourtrait render p.yaml --clip fill -o one/ && "
                      "pourtrait render p.yaml --only b -o other/");
    assert_same_file("one/0003.png", "other/0003.png");
    cli_refused("render p.yaml --pass shade1,front", "'shade' cannot share a picture");
    cli_refused("check p.yaml --set clips.pour.only=c", "no object named 'c'");
}

static void a_sheet_warns_of_liquid_that_is_cut_off(void **state) {
    sandbox_write("t.yaml", "size: 32x32\nfps: 10\nduration: 1s\nbackground: white\n"
                            "camera: {at: [0, 0], height: 20}\n"
                            "objects: [{type: tap, at: [0, 5], from: 0.4s}]\n"
                            "clips: {dry: {to: 0.5s}, wet: {from: 0.3s}}\n");
    assert_contains(sandbox_expect(0, "pourtrait sheet t.yaml -o t.png").err,
                    "liquid is cut off by the bottom edge of the frame, first in frame 3 of the "
                    "clip 'wet'");
    assert_null(
        strstr(sandbox_expect(0, "pourtrait sheet t.yaml -o t.png --clip dry").err, "warning"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cli_test(every_output_has_only_the_palette),
        cli_test(pixel_art_gets_a_ramp),
        cli_test(each_kind_of_palette_gives_the_same),
        cli_test(bad_palettes_are_refused),
        cli_test(the_camera_cuts_no_pixel_art),
        cli_test(a_sheet_has_a_part_for_each_layer_and_the_stream),
        cli_test(a_sheet_warns_of_liquid_that_is_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
