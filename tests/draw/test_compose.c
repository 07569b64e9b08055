// What the list and the cels promise to shapes and styles.
#include "draw/compose/cel.h"
#include "support/play.h"

enum { WIDTH = 75, HEIGHT = 41, FILL = 0, INVERT = 1 };

static int paints;

static void paint_fill(const Canvas *canvas, const void *shape) {
    paints++;
    canvas_color(canvas, *(const Color *)shape);
    cairo_paint(canvas->cairo);
}

static void paint_inverse(const Canvas *canvas, const void *shape) {
    paints++;
    const Picture sheet = canvas_sheet(canvas);
    assert_int_equal(canvas->backdrop->width, sheet.width);
    for (int i = 0; i < sheet.width * sheet.height; i++) {
        sheet.pixels[i] = canvas->backdrop->pixels[i] ^ 0xffffff;
    }
}

static Paint *test_paint(const Style *style, uint64_t kind) {
    return kind == FILL ? paint_fill : paint_inverse;
}

// One centimetre to a pixel.
typedef struct Bench {
    Style style;
    DrawList list;
    Cels cels;
    Stack stack;
    Picture background, picture;
} Bench;

static Bench bench_start(void) {
    Bench bench = {.cels.paint_for = test_paint,
                   .background = picture_create(WIDTH, HEIGHT),
                   .picture = picture_create(WIDTH, HEIGHT)};
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        bench.background.pixels[i] = 0xff000000U | i;
    }
    return bench;
}

static DrawItem item_of(Bench *bench, uint64_t kind, Color color, Box bounds) {
    return (DrawItem){.shape = {kind, intern(&bench->list.shapes, &color, sizeof color)},
                      .bounds = bounds,
                      .reads_backdrop = kind == INVERT,
                      .style = &bench->style,
                      .pixel = 1,
                      .opacity = 1};
}

// Returns how many shapes had to be painted.
static int draw(Bench *bench, const DrawItem *items, size_t count) {
    const Canvas canvas = {.view = {{0, 0}, {WIDTH, HEIGHT}}};
    TileDigests digests = {0};
    paints = 0;
    stack_begin(&bench->stack, &bench->background, &bench->picture);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(cels_draw(&bench->cels, &canvas, &items[i], &bench->stack), 0);
    }
    stack_end(&bench->stack, &digests);
    cels_end_frame(&bench->cels);
    list_end_frame(&bench->list);
    ARRAY_FREE(&digests);
    return paints;
}

static void bench_end(Bench *bench) {
    list_free(&bench->list);
    cels_free(&bench->cels);
    stack_free(&bench->stack);
    picture_free(&bench->background);
    picture_free(&bench->picture);
}

static void an_item_reads_its_backdrop_and_follows_its_changes(void **state) {
    Bench bench = bench_start();
    const uint32_t under[] = {0x102030, 0x102030, 0x405060};
    const int painted[] = {2, 0, 2};
    for (size_t frame = 0; frame < COUNT_OF(under); frame++) {
        const DrawItem items[] = {
            item_of(&bench, FILL, color_rgb(under[frame]), (Box){{0, 0}, {38, HEIGHT}}),
            item_of(&bench, INVERT, (Color){0}, (Box){{22, 7}, {HEIGHT + WIDTH, 30}})};
        assert_int_equal(draw(&bench, items, COUNT_OF(items)), painted[frame]);
        // A cel reaches two pixels beyond its bounds.
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const uint32_t x = i % WIDTH, y = HEIGHT - 1 - i / WIDTH;
            const uint32_t below = 0xff000000U | (x < 40 ? under[frame] : i);
            const bool inverted = x >= 20 && y >= 5 && y < 32;
            assert_int_equal(bench.picture.pixels[i], inverted ? below ^ 0xffffff : below);
        }
    }
    bench_end(&bench);
}

static void a_base_at_rest_is_not_painted_again(void **state) {
    Bench bench = bench_start();
    const Box all = {{0, 0}, {WIDTH, HEIGHT}};
    const int painted[] = {2, 2, 1, 1, 2};
    for (size_t frame = 0; frame < COUNT_OF(painted); frame++) {
        const uint32_t base = frame < 4 ? 0x808080 : 0x203040;
        DrawItem item = item_of(&bench, FILL, (Color){.r = (double)frame}, all);
        item.base = item_of(&bench, FILL, color_rgb(base), all).shape;
        assert_int_equal(draw(&bench, &item, 1), painted[frame]);
        assert_int_equal(bench.picture.pixels[100], 0xff000000U | base);
    }
    bench_end(&bench);
}

static void only_equal_bytes_share_an_address(void **state) {
    enum { KINDS = 300 };
    Interner interner = {0};
    const uint32_t *before[KINDS] = {0};
    uint64_t seed = 5;
    for (size_t round = 0; round < property_rounds(40); round++) {
        const uint32_t *now[KINDS] = {0};
        for (int i = 0; i < KINDS; i++) {
            const uint32_t kind = (uint32_t)random_between(&seed, 0, KINDS);
            const uint32_t words[] = {kind / 2, 0};
            const uint32_t *kept = intern(&interner, words, (1 + kind % 2) * sizeof *words);
            assert_int_equal(*kept, kind / 2);
            assert_true(!now[kind] || now[kind] == kept);
            assert_true(!before[kind] || before[kind] == kept);
            assert_ptr_not_equal(now[kind ^ 1], kept);
            now[kind] = kept;
        }
        intern_sweep(&interner);
        size_t used = 0;
        for (int i = 0; i < KINDS; i++) {
            used += now[i] != NULL;
            before[i] = now[i];
        }
        assert_int_equal(interner.count, used);
    }
    intern_free(&interner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_reads_its_backdrop_and_follows_its_changes),
        cmocka_unit_test(a_base_at_rest_is_not_painted_again),
        cmocka_unit_test(only_equal_bytes_share_an_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
