// What each key means once it is read.
#include <string.h>

#include "scene/pour.h"
#include "support/check.h"
#include "support/scenes.h"

#define assert_point(actual, ex, ey)                                                               \
    (assert_near((actual).x, ex, 1e-9), assert_near((actual).y, ey, 1e-9))

static Scene *scene;

static int forget(void **state) {
    scene_free(scene);
    scene = NULL;
    return 0;
}

static const Scene *load(const char *yaml) {
    forget(NULL);
    return scene = scene_from_text(yaml);
}

static const Scene *load_object(const char *keys) {
    forget(NULL);
    return scene = scene_from_format("objects: [{%s}]", keys);
}

static void a_bare_scene_has_the_documented_defaults(void **state) {
    load("objects: []");
    assert_true(scene->width == 1280 && scene->height == 720);
    assert_true(scene->fps.numerator == 30 && scene->fps.denominator == 1);
    assert_true(scene->duration == 5 && scene->speed == 1 && scene->timestep == 1.0 / 120);
    assert_point(track_point(&scene->gravity, 0), 0, -981);
    assert_true(scene->depth == 5 && scene->seed == 0);
    assert_true(scene->physics == PHYSICS_NATURAL && strcmp(scene->style->name, "glass") == 0);
    assert_int_equal(scene->background.kind, BACKGROUND_STYLE);
    assert_string_equal(scene->clips.items[0].name, "main");
    assert_int_equal(scene_frame_count(scene), 150);
}

static void reads_the_top_level_keys(void **state) {
    load("version: 1\nsize: [640, 360]\nfps: 29.97\nduration: 1500ms\nspeed: 50%\ntimestep: 1/240\n"
         "gravity: [1 m/s², -1g]\ndepth: 20mm\nphysics: ideal\nbounds: [[-1m, -2], [3, 4]]\nseed: "
         "7\n"
         "style: toon\ncamera: {at: [1, 2], height: {0s: 10, 2s: 30}}\nparticles: {spacing: 5mm}\n"
         "clips: {idle: {from: 1s, to: 2s, loop: true}, bar: {frames: 101}}\noutputs: [a.mp4, f/]");
    assert_true(scene->width == 640 && scene->height == 360);
    assert_true(scene->fps.numerator == 30000 && scene->fps.denominator == 1001);
    assert_true(scene->duration == 1.5 && scene->timestep == 1.0 / 240);
    assert_near(scene_video_duration(scene), 3, 1e-12);
    assert_point(track_point(&scene->gravity, 0), 100, -981);
    assert_true(scene->depth == 2 && scene->seed == 7 && scene->particles.spacing == 0.5);
    assert_true(scene->physics == PHYSICS_IDEAL && strcmp(scene->style->name, "toon") == 0);
    assert_point(scene->bounds.low, -100, -2);
    assert_point(track_point(&scene->camera.at, 0), 1, 2);
    assert_near(track_number(&scene->camera.height, 1), 20, 1e-12);
    assert_true(scene->clips.items[0].loop && scene->clips.items[0].from == 1);
    assert_int_equal(scene->clips.items[1].frames, 101);
    assert_string_equal(scene->outputs.items[1], "f/");
    assert_int_equal(load("size: 64x48\nfps: 30000/1001")->fps.numerator, 30000);
    assert_int_equal(scene_frame_count(load("duration: 2s")), 60);
}

static void the_duration_runs_a_second_past_the_last_event(void **state) {
    assert_near(load_object("type: vessel, angle: {1s: 0, 2.5s: 9}")->duration, 3.5, 1e-9);
    assert_near(load_object("type: tap, at: [0, 0], to: 7s")->duration, 8, 1e-9);
    assert_near(load_object("type: tap, at: [0, 0], from: 1, rate: 2l/s, amount: 3l")->duration,
                3.5, 1e-9);
    assert_near(load_object("type: tap, at: [0, 0]")->duration, 5, 1e-9);
}

static void reads_backgrounds(void **state) {
    assert_int_equal(color_pack(load("background: '#12345680'")->background.color), 0x80123456);
    assert_int_equal(color_pack(load("background: transparent")->background.color), 0);
    load("background: linear-gradient(to right, red, rgb(0, 255, 0) 20%, blue)");
    assert_true(scene->background.kind == BACKGROUND_LINEAR && scene->background.angle == 90);
    assert_near(scene->background.stops[1].at, 0.2, 1e-12);
    assert_int_equal(load("background: {radial: [red, blue]}")->background.kind, BACKGROUND_RADIAL);
}

static void reads_liquids(void **state) {
    load(
        "liquids:\n  goo: {like: syrup, color: teal, tension: 0.03 N/m}\n"
        "  syrup: {like: honey, density: 1300 kg/m³, viscosity: 2 Pa·s}\n"
        "objects: [{type: vessel, fill: [{liquid: red, amount: 1}, {liquid: '#f00', amount: 1}]}]");
    const Liquid *goo = &scene->liquids.items[0];
    assert_true(goo->density == 1.3 && goo->viscosity == 2000 && goo->tension == 30);
    assert_int_equal(color_pack(track_color(&goo->color, 0)), 0xff008080);
    const Fill *fills = scene->vessels.items[0].fills;
    assert_int_equal(fills[0].liquid, fills[1].liquid);
    assert_true(scene->liquids.items[fills[0].liquid].density == 1);
    const char *const names[] = {"water", "champagne", "oil",  "honey", "milk",
                                 "lava",  "slime",     "sand", "jelly"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        forget(NULL);
        scene = scene_from_format("objects: [{type: blob, liquid: %s}]", names[i]);
        assert_string_equal(scene->liquids.items[scene->blobs.items[0].liquid].name, names[i]);
    }
}

static void reads_a_vessel(void **state) {
    load_object(
        "type: vessel, name: cup, shape: box, size: [80mm, 0.1m], at: [1, 2], angle: 0.25turn,"
        " pivot: right-lip, thickness: 2mm, color: gold, style: flat, visible: false, opacity: 40%,"
        " holes: [{at: [4, 1], width: 3mm}], fill: [{liquid: oil, amount: 0.1l},"
        " {amount: 25%}, {amount: 2cm}], liquid: milk");
    const Vessel *vessel = scene->vessels.items;
    const Object *object = scene->objects.items;
    assert_int_equal(vessel->shape->capacity, volume_from_ml(400));
    assert_point(placement_pose(&vessel->placement, 0).origin, 1 + 4 + 10, 2 + 10 - 4);
    assert_true(vessel->shape->thickness == 0.2 && vessel->holes[0].width == 0.3);
    assert_int_equal(color_pack(track_color(&vessel->color, 0)), 0xffffd700);
    assert_true(strcmp(object->style->name, "flat") == 0 && !object->visible);
    assert_near(track_number(&object->opacity, 0), 0.4, 1e-12);
    const double amounts[] = {100, 100, 80};
    for (size_t i = 0; i < 3; i++) {
        assert_near(track_number(&vessel->fills[i].amount, 0), amounts[i], 1e-5);
        assert_string_equal(scene->liquids.items[vessel->fills[i].liquid].name, i ? "milk" : "oil");
    }
    vessel = load_object("type: vessel, shape: box, size: [8, 10], form: round, closed: true,"
                         " pivot: center, fill: {0s: 0, 2s: 50%}")
                 ->vessels.items;
    assert_true(vessel->shape->closed);
    assert_point(vessel->placement.pivot, 0, 5);
    assert_near(track_number(&vessel->fills[0].amount, 1), 40 * MATHS_PI, 1e-4);
    vessel = load_object("type: vessel, shape: [[9, 6], [9, 0], [1, 0], [1, 6]], pivot: left-lip")
                 ->vessels.items;
    assert_int_equal(vessel->shape->capacity, volume_from_ml(240));
    assert_point(vessel->placement.pivot, 1, 6);
    vessel = load_object("type: vessel, shape: bowl, particles: true")->vessels.items;
    assert_true(vessel->particles && vessel->shape->cavity.form == FORM_SLAB);
}

static void reads_a_tower_and_its_tap(void **state) {
    load("objects:\n- {type: tap, over: t, rate: 0.5 glasses/s, amount: 3 glasses, liquid: oil}\n"
         "- {type: tower, name: t, rows: 3, at: [50, 0]}\n"
         "- {type: tap, at: [1, 2], from: 1s, to: 2s, velocity: [1m/s, 0], width: 8mm, particles: "
         "true}");
    const double hemisphere = 250 * MATHS_PI / 3;
    const Tap *taps = scene->taps.items;
    assert_int_equal(scene->vessels.count, 6);
    assert_string_equal(scene->vessels.items[4].name, "t.2.1");
    assert_point(track_point(&scene->vessels.items[4].placement.at, 0), 50, 0);
    assert_near(volume_ml(taps[0].amount), 3 * hemisphere, 0.5);
    assert_near(track_number(&taps[0].rate, 0), hemisphere / 2, 0.1);
    assert_near(track_point(&taps[0].at, 0).x, 50, 1e-9);
    assert_true(taps[1].from == 1 && taps[1].to == 2 && taps[1].width == 0.8 && taps[1].particles);
    assert_point(track_point(&taps[1].velocity, 0), 100, 0);
}

static void reads_walls_pipes_and_areas(void **state) {
    const Wall *wall = load_object("type: wall, points: [[0, 0], [4, 0], [4, 3]], closed: true,"
                                   " thickness: 2, at: [5, 0], angle: 90, color: red")
                           ->walls.items;
    assert_true(wall->closed && wall->thickness == 2 && wall->color.count == 1);
    assert_point(pose_to_world(placement_pose(&wall->placement, 0), wall->lines[0].points[2]), 2,
                 4);
    wall = load_object("type: pipe, points: [[0, 0], [30, 0], [30, 30]], width: 4, bend: 10,"
                       " thickness: 1")
               ->walls.items;
    assert_near(fabs(outline_area(wall->bore)), 4 * (40 + 5 * MATHS_PI), 0.3);
    assert_near(fabs(wall->lines[0].points[0].y), 2.5, 1e-9);
    const Blob *blob =
        load_object("type: blob, shape: circle, size: [4, 6], at: [1, 2], velocity: [3, 4]")
            ->blobs.items;
    assert_near(outline_area(blob->region.loops[0]), 6 * MATHS_PI, 0.02);
    assert_point(blob->pose.origin, 1, 2);
    assert_point(blob->velocity, 3, 4);
    assert_point(
        load_object("type: blob, shape: [[2, 0], [6, 0], [6, 6]]")->blobs.items->pose.origin, 4, 3);
    const Drain *drain =
        load_object("type: drain, shape: box, size: [4, 2], at: [0, -9]")->drains.items;
    assert_point(
        outline_bounds_posed(drain->region.loops[0], placement_pose(&drain->placement, 0)).low, -2,
        -10);
    const Body *body =
        load_object("type: body, size: [4, 2], angle: 30, density: 2, hinge: [1, 0]")->bodies.items;
    assert_true(track_number(&body->density, 0) == 2 && body->hinge.present &&
                body->hinge.at.x == 1 && body->pose.angle == 30);
}

static void an_action_without_a_time_follows_the_one_before(void **state) {
    load("objects: [{type: vessel, name: a, shape: box, size: [4, 10], fill: 90%},"
         " {type: vessel, name: b, at: [15, 0]}]\n"
         "actions: [{time: 0.5s, pour: a, into: b, amount: 25%, duration: 1.6s}, {pour: a, into: "
         "b}]");
    assert_int_equal(scene->pours.items[0].amount, volume_from_ml(50));
    assert_near(scene->pours.items[1].time, 2.1, 1e-9);
    assert_true(scene->pours.items[1].amount == VOLUME_UNLIMITED);
}

static void keyframes_are_sorted_eased_and_held(void **state) {
    const Vessel *vessel =
        load_object("type: vessel, angle: {3s: 0, 1000ms: 20, 2: {to: 60, ease: in},"
                    " 4s: {to: 9, ease: step}}, color: {0s: black, 2s: white},"
                    " at: {0s: [0, 0], 1/2: {to: [4, 8], ease: in-out}}")
            ->vessels.items;
    const double angles[][2] = {{0, 20}, {1.5, 30}, {2, 60}, {2.5, 30}, {3.99, 0}, {4, 9}, {99, 9}};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        assert_near(track_number(&vessel->placement.angle, angles[i][0]), angles[i][1], 1e-9);
    }
    assert_point(track_point(&vessel->placement.at, 0.25), 2, 4);
    assert_near(track_color(&vessel->color, 1).g, 0.5, 1e-9);
    assert_point(track_point(&load("gravity: {0s: 100, 2s: [40, 0]}")->gravity, 1), 20, -50);
    const Tap *tap = load_object("type: tap, at: [0, 0], rate: {0s: 0, 2s: 1l/s},"
                                 " velocity: {0s: [0, 0], 2s: [2, 4]}")
                         ->taps.items;
    assert_near(track_number(&tap->rate, 1), 500, 1e-9);
    assert_point(track_point(&tap->velocity, 1), 1, 2);
}

#define scene_test(function) cmocka_unit_test_teardown(function, forget)

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_bare_scene_has_the_documented_defaults),
        scene_test(reads_the_top_level_keys),
        scene_test(the_duration_runs_a_second_past_the_last_event),
        scene_test(reads_backgrounds),
        scene_test(reads_liquids),
        scene_test(reads_a_vessel),
        scene_test(reads_a_tower_and_its_tap),
        scene_test(reads_walls_pipes_and_areas),
        scene_test(an_action_without_a_time_follows_the_one_before),
        scene_test(keyframes_are_sorted_eased_and_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
