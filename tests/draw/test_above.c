// The view from above, against rays that are marched through the vessel.
#include "support/shot.h"

#include "scene/presets/vessels.h"

enum { RINGS = 20000, COLUMNS = 250, RAYS = 60, HALVINGS = 9, RAY_STEPS = 900 };

static const char *const STYLES[] = {"glass", "flat", "toon", "pixel", "diagram", "debug"};

static size_t area_of(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

static double channel(uint32_t pixel, size_t number) {
    return pixel >> 8 * number & 255;
}

typedef struct PlainVessel {
    const Glassware *shape;
    Pose pose;
    double level, radii[RINGS];
} PlainVessel;

static bool is_wet(const PlainVessel *vessel, Vec2 at, double z) {
    const Glassware *shape = vessel->shape;
    const Vec2 own = pose_to_own(vessel->pose, at);
    const double ring = (own.y - shape->bounds.low.y) / box_size(shape->bounds).y * RINGS;
    if (at.y > vessel->level || ring < 0 || ring >= RINGS) {
        return false;
    }
    const double radius = vessel->radii[(size_t)ring];
    const bool round = shape->cavity.form == FORM_ROUND;
    return (round || fabs(z) <= shape->cavity.depth / 2) &&
           own.x * own.x + round * z * z < radius * radius;
}

static bool is_hit(const PlainVessel *vessel, Vec2 seen, double pitch, double half_depth) {
    const double sine = sin(maths_radians(pitch)), secant = 1 / cos(maths_radians(pitch));
    // A step could miss the sharp edge of the surface, so the ray is tried just under that too.
    const double under = vessel->level - 1e-9;
    if (is_wet(vessel, vec2(seen.x, under), (under / secant - seen.y) / sine)) {
        return true;
    }
    for (int32_t i = 0; i <= RAY_STEPS; i++) {
        const double z = half_depth * (2.0 * i / RAY_STEPS - 1);
        if (is_wet(vessel, vec2(seen.x, (seen.y + z * sine) * secant), z)) {
            return true;
        }
    }
    return false;
}

// The length of an upright line of the picture along which rays hit. Its ends are bisected.
static double hit_length(const PlainVessel *vessel, double x, Box box, double pitch,
                         double half_depth) {
    const double step = box_size(box).y / RAYS;
    double length = 0;
    bool before = false;
    for (int32_t i = 0; i <= RAYS; i++) {
        double low = box.low.y + (i - 0.5) * step, high = low + step;
        const bool hit = is_hit(vessel, vec2(x, high), pitch, half_depth);
        for (int32_t k = 0; k < HALVINGS && hit != before; k++) {
            const double middle = (low + high) / 2;
            *(is_hit(vessel, vec2(x, middle), pitch, half_depth) == hit ? &high : &low) = middle;
        }
        length += (before - hit) * (low + high) / 2;
        before = hit;
    }
    return length;
}

// Round the part of its outline that is under the surface.
static Box wet_bounds(const PlainVessel *vessel) {
    const Outline inside = vessel->shape->cavity.inside;
    Box box = box_empty();
    for (size_t i = 0; i < inside.count; i++) {
        const Vec2 a = pose_to_world(vessel->pose, inside.points[i]);
        const Vec2 b = pose_to_world(vessel->pose, outline_next(inside, i));
        box = a.y < vessel->level ? box_include(box, a) : box;
        if ((a.y < vessel->level) != (b.y < vessel->level)) {
            box = box_include(box, vec2_lerp(a, b, (vessel->level - a.y) / (b.y - a.y)));
        }
    }
    return box;
}

// In cm², for an outline that is symmetric and has no pockets.
static double marched_area(const Play *play, double pitch) {
    PlainVessel vessel = {play->scene->vessels.items[0].shape,
                          play_vessel(play, 0)->pose,
                          play_vessel(play, 0)->level,
                          {0}};
    const Glassware *shape = vessel.shape;
    const Outline inside = shape->cavity.inside;
    for (size_t ring = 0; ring < RINGS; ring++) {
        const double y =
            shape->bounds.low.y + ((double)ring + 0.5) / RINGS * box_size(shape->bounds).y;
        for (size_t i = 0; i < inside.count; i++) {
            const Vec2 a = inside.points[i], b = outline_next(inside, i);
            if (a.y <= y && y < b.y) {
                vessel.radii[ring] = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            }
        }
    }
    const double half_depth =
        shape->cavity.form == FORM_SLAB ? shape->cavity.depth / 2 : shape->bounds.high.x;
    Box box = wet_bounds(&vessel);
    if (box_is_empty(box)) {
        return 0;
    }
    const double spread = half_depth * sin(maths_radians(pitch));
    box.low.y = box.low.y * cos(maths_radians(pitch)) - spread;
    box.high.y = vessel.level * cos(maths_radians(pitch)) + spread;
    double area = 0;
    for (int32_t i = 0; i < COLUMNS; i++) {
        const double x = maths_lerp(box.low.x, box.high.x, (i + 0.5) / COLUMNS);
        area += hit_length(&vessel, x, box, pitch, half_depth) * box_size(box).x / COLUMNS;
    }
    return area;
}

// Of what is red, in cm².
static double drawn_area(Play *play, Passes passes) {
    Picture picture = shot_at(play, 2, passes);
    double covered = 0;
    for (size_t i = 0; i < area_of(&picture); i++) {
        covered += channel(picture.pixels[i], 2) / 255;
    }
    const Box view = painter_view(play->scene, picture.width, picture.height, &play->frame);
    const double side = box_size(view).y / picture.height;
    picture_free(&picture);
    return covered * side * side;
}

static bool is_plain(const char *preset) {
    Scene *scene = scene_from_format("objects: [{type: vessel, shape: %s}]", preset);
    const Glassware *shape = scene->vessels.items[0].shape;
    const Outline inside = shape->cavity.inside;
    bool plain = shape->mouth_count == 0;
    for (size_t i = 0; i < inside.count / 2; i++) {
        const Vec2 left = inside.points[i], right = inside.points[inside.count - 1 - i];
        plain = plain && left.x == -right.x && left.y == right.y &&
                inside.points[i + 1].y <= left.y + 1e-9;
    }
    scene_free(scene);
    return plain;
}

static void flat_liquid_covers_its_projection(void **state) {
    uint64_t seed = 5;
    double worst = 0;
    for (uint64_t round = 0; round < property_rounds((uint64_t)2 * PRESET_COUNT); round++) {
        const char *preset = PRESETS[round % PRESET_COUNT].name;
        const double angle = random_between(&seed, -65, 65), pitch = random_between(&seed, 1, 45);
        const double fill = random_between(&seed, 15, 45);
        const bool slab = random_between(&seed, 0, 1) < 0.25;
        if (!is_plain(preset)) {
            continue;
        }
        char *yaml = mem_format("{size: 480x480, style: flat, physics: ideal, depth: 3, camera: "
                                "{pitch: %g}, objects: [{type: vessel, "
                                "shape: %s, form: %s, angle: %g, fill: [{liquid: red, amount: "
                                "%g%%}, {liquid: yellow, amount: %g%%}]}]}",
                                pitch, preset, slab ? "slab" : "round", angle, fill, fill);
        Play play = property_start(yaml);
        mem_free(yaml);
        const double drawn = drawn_area(&play, 1U << PASS_LIQUID),
                     marched = marched_area(&play, pitch);
        assert_near(drawn, marched, 0.005 * marched);
        assert_near(drawn_area(&play, 1U << PASS_LAYERS), marched, 0.005 * marched);
        worst = fmax(worst, fabs(drawn / marched - 1));
        play_end(&play);
    }
    print_message("the worst area is off by %.2f %%\n", 100 * worst);
}

// Each is under 2,000 pixels, so chords that cut its curves short would show.
static void dregs_cover_their_projection(void **state) {
    const double tilts[][2] = {{-51.2, 10.7}, {-48.7, 1.1}, {47.4, 2.8}, {48.9, 14.7}};
    for (size_t i = 0; i < COUNT_OF(tilts); i++) {
        Play play = play_start(scene_from_format(
            "{size: 480x480, style: flat, physics: ideal, camera: {pitch: %g}, objects: [{type: "
            "vessel, shape: martini, angle: %g, fill: {liquid: red, amount: 50%%}}]}",
            tilts[i][1], tilts[i][0]));
        const double drawn = drawn_area(&play, 1U << PASS_LIQUID),
                     marched = marched_area(&play, tilts[i][1]);
        assert_true(marched > 0);
        assert_near(drawn, marched, 0.003 * marched);
        play_end(&play);
    }
}

// Tipped so, the flare of its lip is a compartment of its own.
static void compartments_cover_no_more_than_their_projection(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 480x480, style: flat, physics: ideal, depth: 3, camera: {pitch: 17}, objects: "
        "[{type: vessel, shape: potion, form: slab, angle: 51, fill: {liquid: red, amount: "
        "50%}}]}"));
    const double drawn = drawn_area(&play, 1U << PASS_LIQUID), marched = marched_area(&play, 17);
    assert_true(play_vessel(&play, 0)->compartments.count > 0);
    assert_near(drawn, marched, 0.005 * marched);
    play_end(&play);
}

// The pixel that shows a point at depth `z`.
static uint32_t pixel_at(const Play *play, const Picture *picture, Vec2 at, double z) {
    const double pitch =
        maths_radians(track_number(&play->scene->camera.pitch, play->frame.video_time));
    return picture->pixels[shot_index(play, vec2(at.x, at.y - z * tan(pitch)))];
}

static void a_surface_is_an_ellipse_of_the_exact_colour(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 300x300, style: flat, background: black, camera: {pitch: {0s: 0, 1s: 30}}, "
        "objects: [{type: "
        "vessel, shape: box, form: round, size: [10, 14], fill: [{liquid: '#ffc53d', amount: 3cm}, "
        "{liquid: '#2fd673', amount: 3cm}]}]}"));
    for (int32_t step = 1; step <= 2; step++) {
        Picture picture = shot_at(&play, step / 2.0, 1U << PASS_LIQUID);
        for (int32_t x = -4; x <= 4; x++) {
            const double z = sqrt(25 - x * x);
            assert_int_equal(pixel_at(&play, &picture, vec2(x, 6.3), -z), 0);
            assert_int_equal(pixel_at(&play, &picture, vec2(x, 5.7), -z), 0xff2fd673);
            assert_int_equal(pixel_at(&play, &picture, vec2(x, 3.3), z), 0xff2fd673);
            assert_int_equal(pixel_at(&play, &picture, vec2(x, 2.7), z), 0xffffc53d);
            assert_int_equal(pixel_at(&play, &picture, vec2(x, -0.3), z), 0);
        }
        picture_free(&picture);
    }
    play_end(&play);
}

static void a_stream_passes_between_the_halves_of_a_rim(void **state) {
    Play play =
        play_start(scene_from_text("{size: 400x400, style: flat, background: black, camera: "
                                   "{pitch: 25}, objects: [{type: vessel, "
                                   "shape: box, form: round, size: [8, 12], thickness: 0.6, color: "
                                   "white, fill: {liquid: blue, amount: 5cm}},"
                                   "{type: tap, at: [0, 18], liquid: red, rate: 30, width: 1}]}"));
    Picture picture = shot_at(&play, 0.5, 0);
    assert_int_equal(pixel_at(&play, &picture, vec2(0, 12), -4.3), 0xffff0000);
    assert_int_equal(pixel_at(&play, &picture, vec2(0, 12), 4.3), 0xffffffff);
    picture_free(&picture);
    play_end(&play);
}

static void no_ink_of_a_far_rim_is_in_front(void **state) {
    for (int slab = 0; slab < 2; slab++) {
        Play play = play_start(scene_from_format(
            "{size: 300x300, style: toon, depth: 8, camera: {pitch: 25}, objects: [{type: vessel, "
            "shape: box, form: %s, size: [8, 12], thickness: 0.4}]}",
            slab ? "slab" : "round"));
        Picture front = shot_at(&play, 0, 1U << PASS_FRONT);
        for (int i = 0; i < 40; i++) {
            assert_int_equal(pixel_at(&play, &front, vec2(0, 12), -2 - 0.1 * i), 0);
        }
        assert_int_equal(pixel_at(&play, &front, vec2(0, 12), 4.2) >> 24, 255);
        picture_free(&front);
        play_end(&play);
    }
}

static void a_tipped_neck_is_joined_to_its_collar(void **state) {
    for (int angle = 40; angle <= 140; angle += 20) {
        Play play = play_start(scene_from_format(
            "{size: 500x500, style: toon, background: transparent, camera: {pitch: 20}, objects: "
            "[{type: vessel, shape: flask, angle: %d}]}",
            angle));
        Picture picture = shot_at(&play, 0, 1U << PASS_BACK | 1U << PASS_FRONT);
        const Glassware *shape = play.scene->vessels.items[0].shape;
        for (int i = 0; i < 2 * 60; i++) {
            const Vec2 lip = shape->cavity.inside.points[0];
            const Vec2 own = {(i % 2 ? 1 : -1) * (fabs(lip.x) + shape->thickness),
                              lip.y - 0.01 * i};
            const Vec2 at = pose_to_world(play_vessel(&play, 0)->pose, own);
            assert_in_range(picture.pixels[shot_index(&play, at)] >> 24, 190, 255);
        }
        picture_free(&picture);
        play_end(&play);
    }
}

// Its colour differs from the surface's until it lands.
static void a_stream_falls_in_front_of_the_far_half_of_a_surface(void **state) {
    Play play =
        play_start(scene_from_text("{size: 300x300, style: flat, camera: {pitch: 40}, objects: "
                                   "[{type: vessel, shape: box, form: round, "
                                   "size: [20, 6], fill: {liquid: blue, amount: 5cm}}, {type: tap, "
                                   "at: [0, 20], liquid: red, rate: 30, width: 1}]}"));
    size_t seen = 0;
    for (int32_t step = 1; step < 40; step++) {
        const Frame *frame = play_at(&play, step * 0.005);
        const Vec2 end =
            frame->nodes.count > 0 ? frame->nodes.items[frame->nodes.count - 1].at : vec2(0, 20);
        if (end.y < 11 && play_vessel(&play, 0)->layers.count == 1) {
            Picture picture = shot_at(&play, step * 0.005, 0);
            assert_int_equal(pixel_at(&play, &picture, vec2(0, 12), 0), 0xffff0000);
            assert_int_equal(pixel_at(&play, &picture, vec2(2, 12), 0), 0xff0000ff);
            picture_free(&picture);
            seen++;
        }
    }
    assert_true(seen >= 3);
    play_end(&play);
}

static void a_far_rim_is_in_front_of_the_liquid_below_it(void **state) {
    Play play = play_start(
        scene_from_text("{size: 400x400, style: flat, camera: {pitch: 45}, objects: [{type: "
                        "vessel, shape: [[-1, 5], [-1, 4], [-8, 4], "
                        "[-8, 0], [8, 0], [8, 4], [1, 4], [1, 5]], form: round, thickness: 0.5, "
                        "color: white, fill: {liquid: blue, amount: 3cm}}]}"));
    Picture picture = shot_at(&play, 0, 0);
    assert_int_equal(pixel_at(&play, &picture, vec2(0, 5), -1.25), 0xffffffff);
    assert_int_equal(pixel_at(&play, &picture, vec2(0, 5), 0), 0xff0000ff);
    picture_free(&picture);
    play_end(&play);
}

static const char BUSY[] =
    "size: 240x160\nstyle: %s\nbackground: transparent\nparticles: {spacing: 0.5}\ncamera: {pitch: "
    "%g}\nobjects:\n"
    "- {type: vessel, name: a, shape: bottle, size: [5, 14], at: [-8, 0], color: brown,\n"
    "   fill: [{liquid: lava, amount: 30%%}, {liquid: champagne, amount: 40%%}]}\n"
    "- {type: vessel, name: b, shape: beaker, at: [0, 0], fill: 20%%}\n"
    "- {type: vessel, shape: wine, at: [-18, 0], cork: true, fill: 50%%}\n"
    "- {type: vessel, shape: box, size: [8, 6], at: [18, 0], particles: true, fill: 50%%}\n"
    "- {type: tap, at: [20, 12], rate: 30}\n"
    "- {type: pipe, points: [[10, 16], [14, 16], [14, 10]], width: 2}\n"
    "actions: {pour: a, into: b, duration: 0.8s}\n";

static void passes_add_up_and_nothing_is_cut_off(void **state) {
    enum { COLOR_PASSES = 6 };
    for (size_t style = 0; style < COUNT_OF(STYLES); style++) {
        Play play = play_start(scene_from_format(BUSY, STYLES[style], 45.0 - 7 * (double)style));
        Picture full = shot_at(&play, 0.5, 0), parts[COLOR_PASSES];
        for (size_t k = 0; k < COLOR_PASSES; k++) {
            parts[k] = shot_at(&play, 0.5, NAMED_PASSES[k].passes);
        }
        for (size_t i = 0; i < 4 * area_of(&full); i++) {
            double sum = 0;
            for (size_t k = 0; k < COLOR_PASSES; k++) {
                const uint32_t pixel = parts[k].pixels[i / 4];
                sum = channel(pixel, i % 4) + sum * (1 - channel(pixel, 3) / 255);
            }
            assert_near(round(sum), channel(full.pixels[i / 4], i % 4), 2);
        }
        for (size_t x = 0; x < 240 && !play.scene->style->marks; x++) {
            assert_true((full.pixels[x] | full.pixels[area_of(&full) - 1 - x]) >> 24 < 8);
        }
        for (size_t k = 0; k < COLOR_PASSES; k++) {
            picture_free(&parts[k]);
        }
        picture_free(&full);
        play_end(&play);
    }
}

// A painter keeps views from frame to frame.
static void a_used_painter_draws_what_a_new_one_does(void **state) {
    Play play = play_start(scene_from_format(BUSY, "glass", 20.0));
    Painter *painter = painter_create(play.scene, (PainterOptions){.width = 240, .height = 160});
    Picture kept = picture_create(240, 160);
    for (int32_t step = 0; step < 10; step++) {
        Picture fresh = shot_at(&play, 0.1 * step, 0);
        assert_true(painter_draw(painter, &play.frame, &kept, &(Error){0}));
        assert_memory_equal(kept.pixels, fresh.pixels, area_of(&kept) * sizeof *kept.pixels);
        picture_free(&fresh);
    }
    picture_free(&kept);
    painter_destroy(painter);
    play_end(&play);
}

// Where a pale bar at x = 1.5 behind a cylinder of green liquid shows in the row at `y`, if at all.
static double bar_seen_at(const char *clarity, double y, uint32_t *pixel) {
    Play play = play_start(scene_from_format(
        "{size: 400x400, background: black, style: {like: glass, gloss: false}, liquids: {lime: "
        "{clarity: %s}}, objects: ["
        "{type: pipe, points: [[1.5, -3], [1.5, 15]], width: 0.4, thickness: 0.01, color: white, "
        "style: {like: flat}}, "
        "{type: vessel, shape: box, form: round, size: [10, 12], liquid: lime, fill: 6cm}]}",
        clarity));
    Picture picture = shot_at(&play, 0, PASSES_FULL & ~(1U << PASS_FRONT));
    double seen = NAN, most = 5;
    for (int32_t i = 0; i < 70; i++) {
        const uint32_t own = picture.pixels[shot_index(&play, vec2(i / 20.0, y))];
        const double beside =
            (channel(picture.pixels[shot_index(&play, vec2(i / 20.0 - 0.45, y))], 1) +
             channel(picture.pixels[shot_index(&play, vec2(i / 20.0 + 0.45, y))], 1)) /
            2;
        if (channel(own, 1) - beside > most) {
            most = channel(own, 1) - beside;
            seen = i / 20.0;
            *pixel = own;
        }
    }
    picture_free(&picture);
    play_end(&play);
    return seen;
}

static void clear_liquid_bends_and_tints_what_is_behind_it(void **state) {
    uint32_t pixel = 0;
    assert_true(isnan(bar_seen_at("0", 3, &pixel)));
    assert_near(bar_seen_at("1", 9, &pixel), 1.5, 0.25);
    assert_true(bar_seen_at("1", 3, &pixel) > 1.9); // a cylinder enlarges
    assert_true(channel(pixel, 1) > 2 * channel(pixel, 0));
}

static void built_in_liquids_are_clear_from_above(void **state) {
    static const struct {
        const char *keys, *liquid;
        bool clear;
    } CASES[] = {{"camera: {pitch: 10}", "water", true},
                 {"camera: {pitch: 10}, liquids: {tea: {like: water, color: brown}}", "tea", true},
                 {"camera: {pitch: 10}, liquids: {tea: {color: brown}}", "tea", false},
                 {"camera: {pitch: 10}", "blue", false},
                 {"camera: {pitch: 10}", "milk", false},
                 {"camera: {pitch: 0}", "water", false}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Play play = play_start(scene_from_format(
            "{size: 60x60, %s, objects: [{type: vessel, shape: cup, liquid: %s, fill: 80%%}]}",
            CASES[i].keys, CASES[i].liquid));
        Picture picture = shot_at(&play, 0, 1U << PASS_LIQUID);
        assert_int_equal(picture.pixels[shot_index(&play, vec2(0, 3))] >> 24 < 255, CASES[i].clear);
        picture_free(&picture);
        play_end(&play);
    }
}

static void coloured_glass_tints_its_contents(void **state) {
    for (int32_t pitch = 0; pitch <= 20; pitch += 20) {
        Play play = play_start(
            scene_from_format("{size: 100x100, camera: {pitch: %d}, objects: [{type: vessel, "
                              "shape: cup, color: '#20a020', liquid: white, fill: 80%%}]}",
                              pitch));
        Picture picture = shot_at(&play, 0, 0);
        const uint32_t pixel = picture.pixels[shot_index(&play, vec2(0, 3))];
        assert_true(channel(pixel, 1) > channel(pixel, 0) + 30);
        picture_free(&picture);
        play_end(&play);
    }
}

static void the_automatic_camera_shows_all_of_a_shadow(void **state) {
    static const char *const SHAPES[] = {"cup", "mug", "potion", "bowl", "box", "wine"};
    for (size_t i = 0; i < 4 * COUNT_OF(SHAPES); i++) {
        const int width = i % 2 ? 60 : 160, height = 220 - width;
        Play play = play_start(scene_from_format(
            "{size: %dx%d, background: transparent, camera: {pitch: %d}, objects: [{type: vessel, "
            "shape: %s, fill: 90%%}]}",
            width, height, i % 4 < 2 ? 15 : 45, SHAPES[i / 4]));
        Picture shadow = shot_at(&play, 0, 1U << PASS_SHADOW);
        for (int k = 0; k < width * height; k++) {
            const bool edge = (k + 1) % width < 2 || k >= width * (height - 1);
            assert_in_range(shadow.pixels[k] >> 24, 0, edge ? 4 : 255);
        }
        picture_free(&shadow);
        play_end(&play);
    }
}

// The bottle's shoulders are pockets, which part the surface at x = -1 and 1.
static void a_surface_has_no_seam_between_compartments(void **state) {
    Play play = play_start(scene_from_text(
        "{size: 900x300, camera: {pitch: 20, at: [0, 6], height: 6}, objects: [{type: vessel, "
        "shape: [[-1, 12], [-1, 7], [-3, 9], [-5, 7], [-5, 0], [5, 0], [5, 7], [3, 9], [1, 7], "
        "[1, 12]], fill: {liquid: red, amount: 6cm}}]}"));
    Picture liquid = shot_at(&play, 0, 1U << PASS_LIQUID);
    assert_true(play_vessel(&play, 0)->compartments.count > 1);
    const size_t middle = shot_index(&play, vec2(0, 6));
    for (size_t i = middle - 150; i < middle + 150; i++) {
        assert_near(channel(liquid.pixels[i], 1), channel(liquid.pixels[middle], 1), 6);
    }
    picture_free(&liquid);
    play_end(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        property_test(flat_liquid_covers_its_projection),
        cmocka_unit_test(dregs_cover_their_projection),
        cmocka_unit_test(compartments_cover_no_more_than_their_projection),
        cmocka_unit_test(a_surface_is_an_ellipse_of_the_exact_colour),
        cmocka_unit_test(a_stream_passes_between_the_halves_of_a_rim),
        cmocka_unit_test(no_ink_of_a_far_rim_is_in_front),
        cmocka_unit_test(a_tipped_neck_is_joined_to_its_collar),
        cmocka_unit_test(a_stream_falls_in_front_of_the_far_half_of_a_surface),
        cmocka_unit_test(a_far_rim_is_in_front_of_the_liquid_below_it),
        cmocka_unit_test(passes_add_up_and_nothing_is_cut_off),
        cmocka_unit_test(a_used_painter_draws_what_a_new_one_does),
        cmocka_unit_test(clear_liquid_bends_and_tints_what_is_behind_it),
        cmocka_unit_test(built_in_liquids_are_clear_from_above),
        cmocka_unit_test(coloured_glass_tints_its_contents),
        cmocka_unit_test(the_automatic_camera_shows_all_of_a_shadow),
        cmocka_unit_test(a_surface_has_no_seam_between_compartments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
