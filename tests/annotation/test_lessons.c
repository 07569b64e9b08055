// The lessons in scenes/ can be read, and what they claim is true.
#include <string.h>

#include "draw/shape/annotation/chart_layout.h"
#include "stage/stage_arrow.h"
#include "support/reel.h"
#include "support/sandbox.h"

// Of the picture's height: 32 pixels at 1080p.
static const double LEAST_TYPE = 0.0295;

typedef ARRAY(Box) Boxes;

static bool is_shown(const Reel *reel, uint32_t object) {
    const Presence *presence = &reel->scene->objects.items[object].presence;
    return presence_at(presence, reel->frame.video_time).opacity > 0;
}

static void add_box(const Reel *reel, Boxes *boxes, Box box, double em) {
    const Box view = reel->stage.view, safe = box_grow(view, -0.02 * box_size(view).y);
    bool fine = em >= LEAST_TYPE * box_size(view).y && box_contains(safe, box.low) &&
                box_contains(safe, box.high);
    for (size_t i = 0; i < boxes->count; i++) {
        fine = fine && !box_overlaps(box, boxes->items[i]);
    }
    if (!fine && !box_is_empty(box)) {
        fail_msg("%s at %g s: what is at [%.1f, %.1f] is too small, cut off or overlapping",
                 reel->scene->name, reel->frame.video_time, box_center(box).x, box_center(box).y);
    }
    ARRAY_PUSH(boxes, box);
}

static void check_frame(const Reel *reel) {
    const Annotations *all = reel->scene->annotations;
    const double now = reel->frame.video_time;
    Boxes boxes = {0};
    for (size_t i = 0; i < all->labels.count; i++) {
        const Label *label = &all->labels.items[i];
        if (is_shown(reel, label->object) && now >= label->from && now < label->to) {
            SetLabel set = stage_label(&reel->stage, label);
            add_box(reel, &boxes, set_label_bounds(&set), set.em);
            lettering_free(&set.lettering);
        }
    }
    for (size_t i = 0; i < all->arrows.count; i++) {
        if (is_shown(reel, all->arrows.items[i].object)) {
            SetArrow set = stage_arrow(&reel->stage, &all->arrows.items[i]);
            add_box(reel, &boxes, set_label_bounds(&set.label), set.label.em);
            set_arrow_free(&set);
        }
    }
    if (is_shown(reel, all->charts.items->object)) {
        const Shaper shaper = {
            .scene = reel->scene, .frame = &reel->frame, .view = reel->stage.view};
        ChartLayout layout = chart_lay_out(&shaper, all->charts.items);
        add_box(reel, &boxes, layout.panel, layout.em);
        for (size_t i = 0; i < reel->scene->vessels.count; i++) {
            assert_false(box_overlaps(
                layout.panel, outline_bounds_posed(reel->scene->vessels.items[i].shape->hull,
                                                   reel->frame.vessels.items[i].pose)));
        }
        chart_layout_free(&layout);
    }
    ARRAY_FREE(&boxes);
}

static Reel start_lesson(const char *name) {
    const char *path = sandbox_format("scenes/lesson-%s.yaml", name);
    assert_null(
        strstr(sandbox_expect(0, "pourtrait check " PROJECT_DIR "/%s", path).err, "warning"));
    Reel reel = reel_start(scene_from_project(path));
    const double length = scene_video_duration(reel.scene);
    assert_true(length >= 30 && length <= 60);
    for (int half = 0; half < 2 * length; half++) {
        reel_at(&reel, maths_min(half / 2.0, length));
        check_frame(&reel);
        assert_int_equal(reel.frame.ledger.lost + reel.frame.ledger.particles, 0);
    }
    // Slow enough to read: 17 characters a second at most.
    for (size_t i = 0; i < reel.scene->annotations->captions.count; i++) {
        const Caption *caption = &reel.scene->annotations->captions.items[i];
        assert_true((double)strlen(caption->text) / (caption->to - caption->from) <= 17);
    }
    return reel;
}

static void the_corners_are_dry_after_15_glasses_and_full_after_31(void **state) {
    Reel reel = start_lesson("tower");
    const double capacity = (double)reel.scene->vessels.items[0].shape->capacity;
    const double moments[][3] = {{33, 15, 0}, {49.5, 30, 15 / 16.0}, {53, 31, 1}};
    for (size_t k = 0; k < COUNT_OF(moments); k++) {
        reel_at(&reel, moments[k][0]);
        assert_near((double)reel.frame.ledger.supplied / capacity, moments[k][1], 1e-6);
        for (size_t i = 0; i < 15; i++) {
            assert_near((double)reel.frame.vessels.items[i].volume / capacity,
                        i == 10 || i == 14 ? moments[k][2] : 1, 1e-6);
        }
    }
    reel_end(&reel);
}

static void the_cup_stops_at_the_angles_of_the_formulas(void **state) {
    Reel reel = start_lesson("spill");
    const double stops[][2] = {{21, atan(2 * 4 / 6.0)}, {33, atan(10 * 10 / (2 * 6 * 4.0))}};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        reel_at(&reel, stops[i][0]);
        assert_near(reel.frame.vessels.items[1].pose.angle, stops[i][1] * 180 / M_PI, 1e-3);
        assert_near(volume_ml(reel.frame.vessels.items[1].volume), 120, 1e-6);
    }
    assert_near(reel.frame.vessels.items[1].level, 10 * cos(stops[1][1]), 1e-3); // at the lip
    Stage stage = *reel_at(&reel, 48.5);
    stage.own = reel.frame.vessels.items[1].pose.angle;
    assert_near(stage_value(&stage, reel.scene->annotations->charts.items->plots[1].expression),
                volume_ml(reel.frame.vessels.items[1].volume), 1e-3);
    reel_end(&reel);
}

static void the_measured_depth_lies_on_torricellis_curve(void **state) {
    Reel reel = start_lesson("torricelli");
    const Plot *plots = reel.scene->annotations->charts.items->plots;
    for (int second = 16; second < 38; second++) {
        Stage stage = *reel_at(&reel, second);
        stage.own = reel.frame.time;
        const double root = fmax(sqrt(20) - pow(1.4 / 14, 2) * sqrt(981 / 2.0) * stage.own, 0);
        assert_near(stage_value(&stage, plots[0].expression), root * root, 0.02);
        assert_near(stage_value(&stage, plots[2].expression), root * root, 1e-9);
    }
    reel_end(&reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(the_corners_are_dry_after_15_glasses_and_full_after_31),
        sandbox_test(the_cup_stops_at_the_angles_of_the_formulas),
        sandbox_test(the_measured_depth_lies_on_torricellis_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
