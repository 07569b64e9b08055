// Outlines from SVG files, against formulas and against what librsvg draws.
#include <string.h>

#include "asset/drawing.h"
#include "asset/image.h"
#include "support/coverage.h"
#include "support/sandbox.h"

// One unit is one cm.
static const char *page(const char *body) {
    return sandbox_format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1000mm' height='100cm' "
        "xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 100 100'>%s</svg>",
        body);
}

typedef struct Found {
    double area;
    size_t loops, points;
    Box bounds;
} Found;

static Drawing load(const char *svg, const char *part, Unfilled unfilled) {
    sandbox_write("a.svg", svg);
    Drawing drawing;
    Error error = {0};
    if (!drawing_load("a.svg", part, unfilled, &drawing, &error)) {
        fail_msg("%s\n%s", error.message, svg);
    }
    return drawing;
}

static Found measure(const char *svg, const char *part, Unfilled unfilled) {
    Drawing drawing = load(svg, part, unfilled);
    Found found = {0, drawing.area.ends.count, drawing.area.points.count,
                   outline_bounds(outline_of(&drawing.area.points))};
    for (size_t i = 0; i < found.loops; i++) {
        found.area += outline_area(loops_get(&drawing.area, i));
    }
    drawing_free(&drawing);
    return found;
}

static void areas_follow_the_formulas(void **state) {
    const double pi = MATHS_PI;
    const struct {
        const char *body;
        double area;
        size_t loops;
    } cases[] = {
        {"<rect x='1' y='2' width='30' height='20'/>", 600, 1},
        {"<rect width='50%' height='20' rx='5'/>", 1000 - 25 * (4 - pi), 1},
        {"<circle cx='5' cy='5' r='10'/>", 100 * pi, 1},
        {"<ellipse rx='10' ry='4' transform='rotate(33 5 5) skewX(20)'/>", 40 * pi, 1},
        {"<polygon points='0,0 30,0 0,20'/>", 300, 1},
        {"<path d='M0 0Q10 40 20 0z'/>", 2.0 / 3 * 20 * 20, 1},
        {"<path d='m10-0a10 10 0 1010 10h-10z'/>", 75 * pi, 1},
        {"<path d='M0 0A1 1 0 0 0 20 0'/>", 50 * pi, 1},
        {"<path d='M.5.5 1.05e1.5v1E1H.5'/>", 100, 1},
        {"<g transform='scale(2)'><g transform='matrix(0 1 -3 0 9 9)'><rect width='2' "
         "height='5'/></g></g>",
         120, 1},
        {"<svg x='5' width='30' height='40' viewBox='0 0 3 3'><circle r='9'/></svg>", 1200, 1},
        {"<svg width='9' height='9' overflow='visible'><rect width='20' height='9'/></svg>", 180,
         1},
        {"<rect x='40' y='-60' width='30' height='20'/><circle cx='200' r='9'/>", 15 * 5, 1},
        {"<rect width='20' height='10' stroke='red' stroke-width='4'/>", 24 * 14, 1},
        {"<rect width='20' height='10' stroke='red' stroke-width='4' stroke-linejoin='bevel'/>",
         24 * 14 - 8, 1},
        {"<rect width='20' height='10' stroke='red' stroke-width='4' stroke-miterlimit='1.4'/>",
         24 * 14 - 8, 1},
        {"<path d='M0 0h33' stroke='red' stroke-dasharray='4 6' stroke-dashoffset='1'/>", 15, 4},
        {"<path d='M0 0h25' stroke='red' stroke-width='2' stroke-dasharray='0 10' "
         "stroke-linecap='square'/>",
         12, 3},
        {"<path d='M0 0z' stroke='red' stroke-width='6' stroke-linecap='square'/>", 36, 1},
        {"<rect width='9' height='9'/><circle r='30' opacity='0'/><circle r='30' fill='#0000' "
         "stroke='null'/>",
         81, 1},
        {"<rect width='20' height='40'/><rect x='20.04' width='19.96' height='40'/>", 1600, 1},
        {"<rect width='20' height='40'/><rect x='20.5' width='20' height='40'/>", 1600, 2},
        {"<clipPath id='c'><rect width='40' height='40'/></clipPath><circle r='20' "
         "clip-path='url(#c)'/>",
         100 * pi, 1},
        {"<rect width='40' height='30'/><text x='5' y='15' font-size='5'>50 ml</text>", 1200, 1},
        {"<style>rect{width:30px;height:10px!important}g>rect{height:5px}</style><rect width='1'/>",
         300, 1},
        {"<rect width='8' height='4' style='transform:scaleX(2) rotate(.25turn) translate(1em)'/>",
         64, 1},
        {"<rect width='20' height='20'/><rect x='10' y='10' width='20' height='20'/>", 700, 1},
        {"<rect width='9' height='9'/><rect x='9' y='9' width='9' height='9'/>", 162, 2},
        {"<path d='M0 0h30v30H0zM10 10h10v10H10z'/>", 900, 1},
        {"<path d='M0 0h30v30H0zM10 10h10v10H10z' fill-rule='evenodd'/>", 800, 2},
        {"<path d='M0 0h30v30H0zM10 10v10h10V10z'/>", 800, 2},
        {"<path d='M0 0L20 20V0L0 20z'/>", 200, 2},
        {"<defs><rect id='r' width='5' height='4'/></defs><use href='#r'/><use xlink:href='#r' "
         "x='9'/>",
         40, 2},
        {"<symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1'/></symbol><use href='#s' "
         "width='7' height='9'/>",
         49, 1},
        {"<rect width='5' height='4'/><g style='display : none'><circle r='30'/></g><circle r='9' "
         "visibility='hidden'/>",
         20, 1},
        {"<path d='M0 0h30v20' fill='none' stroke='red' stroke-width='2'/>", 100, 1},
        {"<line x2='30' stroke='red' stroke-width='4' stroke-linecap='round'/>", 120 + 4 * pi, 1},
        {"<circle r='1' fill='none' stroke='red' stroke-width='8'/>", 25 * pi, 1},
        {"<rect width='40' height='40' rx='1' fill='none' stroke='red' stroke-width='8'/>",
         48 * 48 - 25 * (4 - pi) - 32 * 32, 2},
        {"<style>/* a */ .a,.b{fill:none}.b{stroke:#000;stroke-width:2px}</style><circle class='c "
         "b' r='20'/>",
         80 * pi, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Found found =
            measure(page(sandbox_format("<g transform='translate(45 45)'>%s</g>", cases[i].body)),
                    NULL, UNFILLED_IS_STROKE);
        if (fabs(found.area / cases[i].area - 1) > 1e-3 || found.loops != cases[i].loops) {
            fail_msg("%g in %zu loops, not %g: %s", found.area, found.loops, cases[i].area,
                     cases[i].body);
        }
    }
}

static void tiles_become_one_plain_outline(void **state) {
    const char *tiles = "";
    for (int i = 0; i < 40; i++) {
        tiles = sandbox_format("%s<rect x='%d' y='%d' width='3' height='3'/>", tiles, i % 8 * 3,
                               i / 8 * 3);
    }
    const Found found = measure(page(tiles), NULL, UNFILLED_ENCLOSES);
    assert_int_equal(found.points, 4);
    assert_near(found.area, 360, 1e-3);
}

static void reads_a_file_as_inkscape_saves_it(void **state) {
    const char *svg =
        "<?xml version='1.0' encoding='UTF-8' standalone='no'?>\n<!-- Created with Inkscape -->\n"
        "<svg width='210mm' height='297mm' viewBox='0 0 210 297' xmlns='http://www.w3.org/2000/svg'"
        " xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'"
        " xmlns:sodipodi='http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd'>"
        "<sodipodi:namedview id='view' inkscape:zoom='0.7'/><defs id='defs1'/>"
        "<g inkscape:label='The tub' inkscape:groupmode='layer' id='layer1' style='display:none'"
        " transform='translate(10,-3)'><path style='fill:none;stroke:#000;stroke-width:0.264583px'"
        " d='m 20,200 v 80 h 60 v -80' id='path1' sodipodi:nodetypes='cccc'/></g></svg>";
    for (int i = 0; i < 2; i++) {
        const Found found = measure(svg, i ? "The tub" : "path1", UNFILLED_ENCLOSES);
        assert_near(found.area, 48, 1e-4);
        assert_near(found.bounds.low.x, 3, 1e-5);
        assert_near(found.bounds.low.y, 2, 1e-5);
    }
    assert_int_equal(measure(svg, NULL, UNFILLED_ENCLOSES).loops, 0);
}

static void leaves_out_the_frame_that_figma_saves(void **state) {
    const Found found = measure(
        "<svg width='192' height='192' viewBox='0 0 192 192' fill='none' "
        "xmlns='http://www.w3.org/2000/svg'>"
        "<g clip-path='url(#clip0_1_2)'><rect width='192' height='192' fill='white'/>"
        "<path fill-rule='evenodd' clip-rule='evenodd' d='M0 0H96V96H0V0Z' fill='#D9D9D9'/></g>"
        "<defs><clipPath id='clip0_1_2'><rect width='192' height='192' "
        "fill='white'/></clipPath></defs></svg>",
        NULL, UNFILLED_ENCLOSES);
    assert_near(found.area, 2.54 * 2.54, 1e-4);
    assert_near(found.bounds.low.y, 2.54, 1e-5);
}

static int pick(uint64_t *seed, int count) {
    return (int)random_between(seed, 0, count);
}

static const char *random_path(uint64_t *seed) {
    static const char LETTERS[] = "LlHhVvCcSsQqTtAaZM", COUNTS[] = "221111664444227702";
    const char *data = "M50 50";
    for (int steps = 2 + pick(seed, 6); steps > 0; steps--) {
        const int which = pick(seed, (int)strlen(LETTERS));
        const char letter = LETTERS[which];
        data = sandbox_format("%s%c", data, letter);
        for (int i = 0; i < COUNTS[which] - '0'; i++) {
            const bool arc = COUNTS[which] == '7';
            const int number = arc && i < 2 ? 10 + pick(seed, 30)
                               : arc && (i == 3 || i == 4)
                                   ? pick(seed, 2)
                                   : 5 * pick(seed, 13) + (letter >= 'a' ? -30 : 20);
            data = sandbox_format("%s %d", data, number);
        }
    }
    static const char *const PAINTS[] = {
        "", "fill-rule='evenodd'",
        "fill='none' stroke='red' stroke-width='5' stroke-linejoin='round' stroke-linecap='round'"};
    const int angle = pick(seed, 2) * pick(seed, 90), paint = pick(seed, 3);
    return sandbox_format("<path transform='rotate(%d 50 50)' %s d='%s'/>", angle, PAINTS[paint],
                          data);
}

static void random_drawings_cover_what_librsvg_paints(void **state) {
    enum { SIDE = 160 };
    size_t painted = 0;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round << 32;
        const char *first = random_path(&seed);
        const char *svg = page(sandbox_format("%s%s", first, random_path(&seed)));
        Drawing drawing = load(svg, NULL, UNFILLED_IS_STROKE);
        Image *image = image_load("a.svg", NULL, &(Error){0});
        cairo_surface_t *surfaces[2];
        for (int i = 0; i < 2; i++) {
            surfaces[i] = cairo_image_surface_create(CAIRO_FORMAT_A8, SIDE, SIDE);
            cairo_t *cairo = cairo_create(surfaces[i]);
            const double scale = SIDE / (i == 0 ? image_size(image).x : 100);
            cairo_scale(cairo, scale, scale);
            if (i == 0) {
                image_set_source(image, cairo);
                cairo_paint(cairo);
            }
            // Even-odd would show any loops that still overlap.
            cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
            for (size_t l = 0; i == 1 && l < drawing.area.ends.count; l++) {
                const Outline loop = loops_get(&drawing.area, l);
                cairo_new_sub_path(cairo);
                for (size_t k = 0; k < loop.count; k++) {
                    cairo_line_to(cairo, loop.points[k].x, 100 - loop.points[k].y);
                }
            }
            cairo_fill(cairo);
            cairo_destroy(cairo);
        }
        const uint8_t *theirs = cairo_image_surface_get_data(surfaces[0]);
        const uint8_t *ours = cairo_image_surface_get_data(surfaces[1]);
        for (int i = 0; i < SIDE * SIDE; i++) {
            painted += ours[i] > 127;
            if (fabs((double)ours[i] - theirs[i]) > 128) {
                fail_msg("pixel %d, %d differs in %s", i % SIDE, i / SIDE, svg);
            }
        }
        cairo_surface_destroy(surfaces[0]);
        cairo_surface_destroy(surfaces[1]);
        image_free(image);
        drawing_free(&drawing);
    }
    assert_true(painted > 40000);
}

static void clips_masks_styles_and_viewports_cover_what_librsvg_paints(void **state) {
    static const char *const BODIES[] = {
        "<clipPath id='a' transform='rotate(9)'><circle cx='50' cy='40' r='30'/></clipPath>"
        "<clipPath id='b' clipPathUnits='objectBoundingBox'><path d='M0 0H1L.5 1z'/></clipPath>"
        "<g clip-path='url(#a)'><rect x='9' y='9' width='70' height='80' clip-path='url(#b)'/></g>",
        "<mask id='m'><rect width='99' height='99' fill='white'/><circle cx='40' cy='40' r='20'/>"
        "<path d='M0 40H99' stroke='#888' stroke-width='6'/></mask>"
        "<rect x='9' y='9' width='60' height='70' stroke='red' stroke-width='16' mask='url(#m)'/>",
        "<symbol id='s' viewBox='0 0 10 10'><circle cx='5' "
        "cy='5' r='4'/></symbol><use href='#s' x='9' y='9' width='40' height='30'/>"
        "<svg x='50%' y='50' width='40' height='40' viewBox='0 0 3 3'><circle cx='1' cy='2' "
        "r='1'/></svg>",
        "<style>g > .a:first-child, [id=c]{display:none} g rect{stroke:red;stroke-width:9}</style>"
        "<g><circle class='a' r='50'/><rect x='60' y='60' width='9' height='9'/></g>"
        "<circle id='c' r='80'/><circle class='a' cx='20' cy='80' r='9'/>",
        "<switch><rect requiredExtensions='x' width='50' height='50'/><circle cx='70' cy='70' "
        "r='9'/><circle r='30'/></switch>",
        "<path d='M10 80L50 10L60 80Q90 90 90 20' fill='none' stroke='red' stroke-width='6' "
        "stroke-dasharray='21 9 3' stroke-dashoffset='-5' stroke-miterlimit='9'/>",
    };
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        Drawing drawing = load(page(BODIES[i]), NULL, UNFILLED_IS_STROKE);
        assert_true(loops_area(&drawing.area) > 200);
        if (coverage_misses(&drawing, "a.svg", 300) > 0 || drawing.notes.count > 0) {
            fail_msg("librsvg differs on %s", BODIES[i]);
        }
        drawing_free(&drawing);
    }
}

static void a_transform_turns_about_its_origin(void **state) {
    static const struct {
        const char *keys;
        Vec2 center;
    } CASES[] = {
        {"transform='rotate(90)' transform-origin='center'", {75, 80}},
        {"transform='scale(.5)' transform-origin='bottom right'", {60, 37.5}},
        {"style='transform:rotate(90deg);transform-box:fill-box;transform-origin:0 100%'",
         {15, 60}},
        {"transform='scale(9)' style='transform:translate(10%, 5px)'", {30, 70}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *rect =
            sandbox_format("<rect x='10' y='20' width='20' height='10' %s/>", CASES[i].keys);
        const Vec2 center = box_center(measure(page(rect), NULL, UNFILLED_ENCLOSES).bounds);
        assert_near(vec2_distance(center, CASES[i].center), 0, 1e-4);
    }
}

static void lines_enclose_an_area_but_a_wall_is_their_ink(void **state) {
    const char *svg = page("<g fill='none' stroke='red' stroke-width='2' stroke-linecap='square'>"
                           "<path d='M20 10V50H60'/><path d='M20 10H60V50'/></g>");
    assert_near(measure(svg, NULL, UNFILLED_ENCLOSES).area, 42 * 42, 1e-2);
    assert_near(measure(svg, NULL, UNFILLED_IS_STROKE).area, 42 * 42 - 38 * 38, 1e-2);
    svg = page("<rect x='9' y='9' width='30' height='20' fill='none' stroke='red'/>");
    assert_near(measure(svg, NULL, UNFILLED_ENCLOSES).area, 600, 1e-2);
}

static void what_has_no_sharp_edge_is_noted(void **state) {
    Drawing drawing = load(page("<filter id='f'><feGaussianBlur stdDeviation='2'/></filter>\n"
                                "<circle cx='50' cy='50' r='9' filter='url(#f)'/>"),
                           NULL, UNFILLED_ENCLOSES);
    assert_int_equal(drawing.notes.count, 1);
    assert_contains(drawing.notes.items[0], "line 2: this <circle> has a filter");
    drawing_free(&drawing);
}

static void a_picture_may_embed_an_image_of_many_megabytes(void **state) {
    // A red pixel. What follows the end of a PNG is not read.
    const size_t padding = 11 << 20;
    char *zeros = memset(mem_alloc(padding + 1, 1), 'A', padding);
    char *svg = mem_format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><image width='4' height='8' "
        "preserveAspectRatio='none' "
        "href='data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1Pe"
        "AAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC%s'/></svg>",
        zeros);
    sandbox_write("a.svg", svg);
    Error error = {0};
    Image *image = image_load("a.svg", NULL, &error);
    assert_string_equal(error.message, "");
    assert_near(image_ink(image).high.x, 0.5, 0.01);
    image_free(image);
    mem_free(svg);
    mem_free(zeros);
}

static void bad_files_are_refused_with_the_line_and_the_cause(void **state) {
    const char *const cases[][2] = {
        {"", "is empty"},
        {"hello", "nor an SVG"},
        {"<html/>", "not an SVG"},
        {"\x1f\x8b", "is compressed"},
        {"\xff\xd8\xff\xe0", "cannot read the JPEG file"},
        {"<svg>\n<path d='M0 0", "line 2: the file is cut short"},
        {"<svg>\n\n<g></svg>", "line 3: bad XML: mismatched tag"},
        {page("<path d='M0 0L1 NaN'/>"), "this <path> makes no sense at 'L1 NaN'"},
        {page("<path d='L1 1'/>"), "makes no sense at 'L1 1'"},
        {page("<circle r='big'/>"), "this <circle> makes no sense at 'big'"},
        {page("<g transform='twist(3)'/>"), "the transform 'twist(3)' makes no sense"},
        {page("<rect width='9' height='9'/>\n<text y='50'>A</text>"),
         "line 2: this <text> holds text"},
        {page("<image width='9' height='9' href='data:,'/>"), "this <image> holds a picture"},
        {page("<marker id='m'><g/></marker><path d='M0 0h9' marker-end='url(#m)'/>"),
         "this <path> has markers"},
        {page("<circle r='9' clip-path='inset(1px)'/>"), "the clip-path 'inset(1px)'"},
        {page("<circle r='9' style='rotate:9deg'/>"), "this <circle> is styled with 'rotate'"},
        {page("<style>:nth-child(2){fill:none}</style><g/>"), "styled with ':nth-child(2)'"},
        {page("<style>@media print{g{display:none}}</style><g/>"), "styled with '@media'"},
        {page("<filter id='f'><feOffset dx='9'/></filter><g filter='url(#f)'/>"), "<feOffset>"},
        {page("<mask id='m'><circle r='9' mask='url(#m)'/></mask><g mask='url(#m)'/>"),
         "applied to itself"},
        {page("<path d='M0 0h99' stroke='red' stroke-dasharray='1e-9'/>"), "600,000 points"},
        {page("<circle r='1e12'/>"), "100 km"},
        {page("<circle r='1' transform='skewX(90)'/>"), "100 km"},
        {page("<g id='a'><use href='#a'/></g>"), "a <use> shows itself"},
        {page("<image href='https://pictures.invalid/a.png'/>"),
         "links to https://pictures.invalid"},
        {page("<image xlink:href='b.png'/>"),
         "must embed all that it shows, and this one links to b.png"},
        {page("<use href='b.svg#a'/>"), "links to b.svg#a"},
        {page("<rect style='fill: URL( \"b.svg#a\" )'/>"), "links to b.svg#a"},
        {page("<style>@import 'b.css';</style>"), "@import"},
        {page("<i:include xmlns:i='http://www.w3.org/2001/XInclude' href='b.svg'/>"), "XInclude"},
        {"<?xml-stylesheet href='b.css'?><svg/>", "links to a style sheet"},
        {"<!DOCTYPE svg [<!ENTITY a SYSTEM 'b.txt'>]><svg>&a;</svg>", "links to b.txt"},
        {"<!DOCTYPE svg [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]><svg>&b;</svg>",
         "an entity may only"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sandbox_write("a.svg", cases[i][0]);
        Drawing drawing;
        Error error = {0};
        assert_false(drawing_load("a.svg", NULL, UNFILLED_ENCLOSES, &drawing, &error));
        assert_contains(error.message, "'a.svg'");
        assert_contains(error.message, cases[i][1]);
        drawing_free(&drawing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(areas_follow_the_formulas),
        sandbox_test(tiles_become_one_plain_outline),
        sandbox_test(reads_a_file_as_inkscape_saves_it),
        sandbox_test(leaves_out_the_frame_that_figma_saves),
        sandbox_test(random_drawings_cover_what_librsvg_paints),
        sandbox_test(clips_masks_styles_and_viewports_cover_what_librsvg_paints),
        sandbox_test(a_transform_turns_about_its_origin),
        sandbox_test(lines_enclose_an_area_but_a_wall_is_their_ink),
        sandbox_test(what_has_no_sharp_edge_is_noted),
        sandbox_test(a_picture_may_embed_an_image_of_many_megabytes),
        sandbox_test(bad_files_are_refused_with_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
