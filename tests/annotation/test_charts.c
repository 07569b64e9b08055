// Charts plot the truth, whichever frames were drawn before.
#include "draw/shape/annotation/chart_layout.h"
#include "support/reel.h"
#include "support/sandbox.h"

// The cup gains 50 ml a second.
#define FILLING                                                                                    \
    "size: 480x270\nphysics: ideal\nbackground: black\nduration: 4s\nobjects:\n"                   \
    "- {type: vessel, name: cup, shape: box, size: [6, 10], opacity: 0}\n"                         \
    "- {type: tap, over: cup, rate: 50, opacity: 0}\n"

static ChartLayout layout_of(const Reel *reel) {
    const Shaper shaper = {.scene = reel->scene, .frame = &reel->frame, .view = reel->stage.view};
    return chart_lay_out(&shaper, reel->scene->annotations->charts.items);
}

static bool shows(const Reel *reel, const Picture *picture, double x, double y, int shift) {
    ChartLayout layout = layout_of(reel);
    const uint32_t pixel = reel_pixel(reel, picture, chart_point(&layout, x, y));
    chart_layout_free(&layout);
    return (pixel >> shift & 255) > 150 && (pixel >> 8 & 255) < 100;
}

static void lines_pass_through_their_values_up_to_now(void **state) {
    enum { RED = 16, BLUE = 0 };
    Reel reel = reel_start(
        scene_from_text(FILLING "- {type: chart, size: [96%, 90%], y_axis: {unit: l}, y: [{value: "
                                "cup.volume, color: red},\n"
                                "   {formula: 200 - 10 * x^2, color: blue, dashed: false}]}\n"
                                "timeline: [play: 4s, play: [1s, 2s]]"));
    const double times[][2] = {{2, 2}, {3.9, 3.9}, {4.5, 1.5}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        reel_at(&reel, times[i][0]);
        Picture picture = reel_shot(&reel);
        for (int tenths = 3; tenths < 40; tenths += 5) {
            const double x = tenths / 10.0;
            assert_int_equal(shows(&reel, &picture, x, 0.05 * x, RED), x < times[i][1]);
            assert_false(shows(&reel, &picture, x, 0.05 * x - 0.012, RED));
            assert_true(shows(&reel, &picture, x, 0.2 - 0.01 * x * x, BLUE));
        }
        picture_free(&picture);
    }
    reel_end(&reel);
}

static void axes_fit_the_whole_simulation_from_the_first_frame(void **state) {
    Reel reel = reel_start(scene_from_text(FILLING "- {type: chart, x: cup.height, y: cup.fill}"));
    for (int second = 0; second <= 4; second += 4) {
        reel_at(&reel, second);
        ChartLayout layout = layout_of(&reel);
        const double greatest[] = {200 / 30.0, 200 / 3.0}; // cm, and %
        for (size_t axis = 0; axis < 2; axis++) {
            const ChartScale *scale = &layout.scales[axis];
            assert_true(scale->range.low == 0 && scale->range.high >= greatest[axis]);
            assert_true(scale->range.high < greatest[axis] + scale->step);
        }
        chart_layout_free(&layout);
    }
    reel_end(&reel);
}

static Box text_box(const ChartText *text) {
    SetLabel label = text->label;
    label.mounted.box = box_empty();
    return set_label_bounds(&label);
}

static void no_text_of_a_chart_overlaps_another_or_the_edge(void **state) {
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        double ends[4];
        for (size_t i = 0; i < 4; i += 2) {
            const double size = pow(10, random_between(&seed, -3, 7));
            ends[i] = random_between(&seed, -1, 1) * size;
            ends[i + 1] = ends[i] + random_between(&seed, 0.1, 2) * size;
        }
        const double wide = random_between(&seed, 25, 90), tall = random_between(&seed, 40, 90);
        Reel reel = reel_start(scene_from_format(
            FILLING "- {type: chart, title: How the cup fills, size: [%f%%, %f%%],\n"
                    "   y: [cup.volume, {formula: x, label: '$\\frac{a}{b}$'}],\n"
                    "   x_axis: {range: [%.9f, %.9f]}, y_axis: {range: [%.9f, %.9f]}}",
            wide, tall, ends[0], ends[1], ends[2], ends[3]));
        reel_at(&reel, 0);
        ChartLayout layout = layout_of(&reel);
        for (size_t i = 0; i < layout.texts.count; i++) {
            const Box box = text_box(&layout.texts.items[i]);
            assert_true(box_is_empty(box) || (box_contains(layout.panel, box.low) &&
                                              box_contains(layout.panel, box.high)));
            assert_false(box_overlaps(box, layout.area));
            for (size_t k = 0; k < i; k++) {
                assert_false(box_overlaps(box, text_box(&layout.texts.items[k])));
            }
        }
        assert_true(layout.scales[0].last > layout.scales[0].first);
        assert_true(layout.scales[1].last > layout.scales[1].first);
        chart_layout_free(&layout);
        reel_end(&reel);
    }
}

static void any_shard_or_thread_draws_the_same_frame(void **state) {
    const char *axes[] = {"{}", "{range: [0, 9]}"};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        sandbox_write("a.yaml",
                      sandbox_format(FILLING "- {type: chart, y: cup.level, y_axis: %s}\nfps: 2\n"
                                             "timeline: [play: 3s, hold: 0.5s, play: [1s, 2s]]\n",
                                     axes[i]));
        sandbox_expect(0, "pourtrait render a.yaml -o all/ --threads 3 &&"
                          "pourtrait render a.yaml -o one/ --threads 1 --shard 3/3 &&"
                          "pourtrait render a.yaml -o one/ --frames 0-5 --cache kept &&"
                          "pourtrait diff all one");
    }
}

static void faults_are_named(void **state) {
    const char *cases[][2] = {
        {"x: time", "a chart needs 'y'"},
        {"y: '{cup.volume}'", "a number or a name must stand"},
        {"y: video_time", "use 'time' here"},
        {"y: {label: a}", "either 'value' or 'formula'"},
        {"y: {formula: 2 * t}", "no value 't'; did you mean 'x'?"},
        {"y: cup.volume, y_axis: {unit: cm}", "an amount cannot be shown in 'cm'"},
        {"y: cup.volume, y_axis: {range: [5, 5]}", "'range' must rise"},
        {"y: cup.volume, y_axis: {range: [0, 2 s]}", "must be an amount"},
        {"y: cup.volume, x_axis: {range: [0, 9], step: 0.01}", "fewer than 100 ticks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(scene_refusal(sandbox_format(FILLING "- {type: chart, %s}", cases[i][0])),
                        cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_pass_through_their_values_up_to_now),
        cmocka_unit_test(axes_fit_the_whole_simulation_from_the_first_frame),
        cmocka_unit_test(no_text_of_a_chart_overlaps_another_or_the_edge),
        sandbox_test(any_shard_or_thread_draws_the_same_frame),
        sandbox_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
