// Layouts and pages of sprite sheets, on made-up sprites.
#include <string.h>

#include "base/hash.h"
#include "sheet/pack/layout.h"
#include "sheet/pack/pack.h"
#include "sheet/page.h"
#include "support/play.h"

enum { EFFORT = 30000, SIDE = 40 };

static int32_t pick(uint64_t *seed, int32_t low, int32_t high) {
    return (int32_t)random_between(seed, low, high + 1);
}

// Frames of one `kind` are equal, and some kinds are empty.
static Picture frame_of_kind(uint64_t kind) {
    Picture picture = picture_create(SIDE, SIDE);
    uint64_t seed = kind;
    const int32_t width = pick(&seed, 0, SIDE), height = pick(&seed, 1, SIDE);
    const int32_t left = pick(&seed, 0, SIDE - width), top = pick(&seed, 0, SIDE - height);
    for (int32_t y = top; y < top + height; y++) {
        for (int32_t x = left; x < left + width; x++) {
            picture.pixels[y * SIDE + x] = (uint32_t)hash_mix(kind, y * SIDE + x) | 0xff000000U;
        }
    }
    return picture;
}

static void set_frame(Sheet *sheet, size_t frame, Picture picture) {
    const Patch trim = sheet_trim(&sheet->options, &picture);
    Error error;
    assert_true(sheet_set_frame(sheet, frame, sheet_cut(&picture, trim), trim, &error));
    picture_free(&picture);
}

static Sheet random_sheet(uint64_t seed, uint64_t *kinds) {
    Sheet sheet = {.stem = "s"};
    SheetOptions *options = &sheet.options;
    options->layout = pick(&seed, 0, 3) == 0 ? SHEET_GRID : SHEET_PACKED;
    options->max_size = pick(&seed, 64, 200);
    options->padding = pick(&seed, 0, 3);
    options->extrude = pick(&seed, 0, 2);
    options->power_of_two = pick(&seed, 0, 2) == 0;
    for (int32_t clips = pick(&seed, 1, 6); clips > 0; clips--) {
        sheet_add_clip(&sheet, (SheetClip){.name = "c",
                                           .width = SIDE,
                                           .height = SIDE,
                                           .count = (size_t)pick(&seed, 1, 16)});
    }
    for (size_t i = 0; i < sheet.frames.count; i++) {
        kinds[i] = i > 0 && pick(&seed, 0, 4) == 0 ? kinds[pick(&seed, 0, (int32_t)i - 1)] : seed;
        pick(&seed, 0, 1);
        set_frame(&sheet, i, frame_of_kind(kinds[i]));
    }
    Error error;
    if (options->layout == SHEET_GRID) {
        assert_true(layout_grid(&sheet, &error));
    } else {
        layout_packed(&sheet, EFFORT);
    }
    return sheet;
}

static void check_pages(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->pages.count; i++) {
        const int32_t sides[] = {sheet->pages.items[i].width, sheet->pages.items[i].height};
        for (size_t k = 0; k < 2; k++) {
            assert_in_range(sides[k], 4, sheet->options.max_size);
            assert_int_equal(sides[k] % 4, 0);
            assert_true(!sheet->options.power_of_two || (sides[k] & (sides[k] - 1)) == 0);
        }
    }
}

static void check_spacing(const Sheet *sheet, const uint64_t *kinds) {
    const int32_t edge = sheet->options.extrude, gap = 2 * edge + sheet->options.padding;
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        const SheetPage *page = &sheet->pages.items[frame->page];
        const Patch a = frame->place;
        assert_in_range(a.x, edge, page->width - a.width - edge);
        assert_in_range(a.y, edge, page->height - a.height - edge);
        for (size_t k = 0; k < i; k++) {
            const SheetFrame *other = &sheet->frames.items[k];
            const Patch b = other->place;
            const bool shared =
                sheet->options.layout == SHEET_PACKED && frame->sprite == other->sprite;
            assert_true(kinds[i] != kinds[k] || frame->sprite == other->sprite);
            if (other->page == frame->page && shared) {
                assert_memory_equal(&a, &b, sizeof a);
            } else if (other->page == frame->page) {
                assert_true(a.x >= b.x + b.width + gap || b.x >= a.x + a.width + gap ||
                            a.y >= b.y + b.height + gap || b.y >= a.y + a.height + gap);
            }
        }
    }
}

static int32_t within(int32_t value, int32_t count) {
    return value < 0 ? 0 : value < count ? value : count - 1;
}

static void check_texels(const Sheet *sheet, const SheetFrame *frame, const Picture *page,
                         uint64_t kind) {
    Picture whole = frame_of_kind(kind);
    const Patch trim = frame->trim, place = frame->place;
    const int32_t edge = sheet->options.extrude;
    size_t visible = 0, kept = 0;
    for (int32_t y = -edge; y < trim.height + edge; y++) {
        for (int32_t x = -edge; x < trim.width + edge; x++) {
            const uint32_t pixel =
                patch_row(&whole, trim, within(y, trim.height))[within(x, trim.width)];
            if (patch_row(page, place, y)[x] != pixel) {
                fail_msg("the texel at %d, %d is wrong", x, y);
            }
            kept += pixel != 0 && x == within(x, trim.width) && y == within(y, trim.height);
        }
    }
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        visible += whole.pixels[i] != 0;
    }
    assert_int_equal(kept, visible);
    if (sheet->options.layout == SHEET_PACKED) {
        assert_int_equal(patch_area(trim), visible > 0 ? visible : 1);
    }
    picture_free(&whole);
}

// Half a page is always enough room for boxes that are each at most half a page on a side.
static void check_clips_stay_together(const Sheet *sheet) {
    const int32_t side = sheet_side_limit(&sheet->options);
    const int32_t gap = 2 * sheet->options.extrude + sheet->options.padding;
    for (size_t c = 0; c < sheet->clips.count && side >= 2 * (SIDE + gap); c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        int32_t area = 0;
        for (size_t i = clip->first; i < clip->first + clip->count; i++) {
            const Patch place = sheet->frames.items[i].place;
            area += (place.width + gap) * (place.height + gap);
        }
        assert_true(2 * area > side * side || sheet_clip_page(sheet, clip) != SHEET_SPLIT);
    }
}

static void every_layout_keeps_its_promises(void **state) {
    size_t paged = 0;
    for (uint64_t seed = 1; seed <= property_rounds(150); seed++) {
        uint64_t kinds[6 * 16] = {0};
        Sheet sheet = random_sheet(seed, kinds);
        check_pages(&sheet);
        check_spacing(&sheet, kinds);
        check_clips_stay_together(&sheet);
        for (uint32_t number = 0; number < sheet.pages.count; number++) {
            size_t used = 0;
            Picture page = sheet_page_compose(&sheet, number, true, &used);
            assert_in_range(used, 1, (size_t)page.width * (size_t)page.height);
            for (size_t i = 0; i < sheet.frames.count; i++) {
                if (sheet.frames.items[i].page == number) {
                    check_texels(&sheet, &sheet.frames.items[i], &page, kinds[i]);
                }
            }
            picture_free(&page);
        }
        paged += sheet.pages.count > 1;
        sheet_free(&sheet);
    }
    assert_true(paged > 30);
}

static FrameHome *homes_of(const Sheet *sheet) {
    FrameHome *homes = mem_alloc(sheet->frames.count, sizeof *homes);
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        homes[i] = (FrameHome){true, frame->page, frame->place.x, frame->place.y};
    }
    return homes;
}

static void frames_keep_their_pages_where_they_fit(void **state) {
    size_t repacked = 0;
    for (uint64_t round = 1; round <= property_rounds(80); round++) {
        uint64_t kinds[6 * 16] = {0}, seed = round;
        Sheet sheet = random_sheet(round, kinds);
        FrameHome *homes = homes_of(&sheet);
        for (size_t i = 0; i < sheet.frames.count; i++) {
            homes[i].known = pick(&seed, 0, 4) > 0;
            homes[i].page = (uint32_t)pick(&seed, 0, 3);
        }
        if (sheet.options.layout == SHEET_PACKED) {
            layout_keep_pages(&sheet, homes, EFFORT);
            check_pages(&sheet);
            check_spacing(&sheet, kinds);
            // They fit as they are now, so none may move, even when the packer has no time.
            mem_free(homes);
            homes = homes_of(&sheet);
            layout_packed(&sheet, EFFORT);
            layout_keep_pages(&sheet, homes, 0);
            repacked += sheet.pages_kept;
            check_pages(&sheet);
            check_spacing(&sheet, kinds);
            for (size_t i = 0; i < sheet.frames.count; i++) {
                assert_int_equal(sheet.frames.items[i].page, homes[i].page);
            }
        }
        mem_free(homes);
        sheet_free(&sheet);
    }
    assert_true(repacked > 30);
}

static void the_search_finds_a_perfect_fit(void **state) {
    // A square of 64, cut in pieces.
    Patch boxes[] = {
        {0, 0, 40, 24}, {0, 0, 24, 40}, {0, 0, 40, 24}, {0, 0, 24, 40}, {0, 0, 16, 16}};
    Patch page;
    assert_true(
        pack_tighten(boxes, COUNT_OF(boxes), (PackRules){64, 0, false, EFFORT}, false, &page));
    assert_int_equal(patch_area(page), 64 * 64);
}

static Sheet sheet_of_one(Picture picture, uint32_t colors) {
    Sheet sheet = {.options = {.max_size = 256, .padding = 1, .extrude = 1, .colors = colors}};
    sheet_add_clip(&sheet,
                   (SheetClip){.width = picture.width, .height = picture.height, .count = 1});
    set_frame(&sheet, 0, picture);
    layout_packed(&sheet, EFFORT);
    return sheet;
}

// So white on white filters to white, whatever mix of texels a graphics card takes.
static void colour_bleeds_into_every_transparent_texel(void **state) {
    Picture ring = picture_create(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = i % SIDE - 20, y = i / SIDE - 20;
        ring.pixels[i] = x * x + y * y > 100 && x * x + y * y < 200 ? 0x80808080U : 0;
    }
    Sheet sheet = sheet_of_one(ring, 16);
    size_t used = 0, clear = 0;
    Picture page = sheet_page_compose(&sheet, 0, false, &used);
    const SheetPalette palette = sheet_palette_choose(&sheet);
    uint8_t *indices = sheet_palette_map(&palette, &page);
    for (int32_t i = 0; i < page.width * page.height; i++) {
        assert_int_equal(page.pixels[i] & 0xffffff, 0xffffff);
        assert_int_equal(palette.colors[indices[i]], page.pixels[i]);
        clear += page.pixels[i] >> 24 == 0;
    }
    assert_true(clear > 300);
    mem_free(indices);
    picture_free(&page);
    sheet_free(&sheet);
}

static void a_palette_stays_close_to_a_ramp(void **state) {
    Picture ramp = picture_create(64, 64);
    for (uint32_t i = 0; i < 64 * 64; i++) {
        ramp.pixels[i] = pixel_premultiply((i / 64 * 4 + 3) << 24 | (i % 64 * 4) << 16 | 0x40c0);
    }
    Sheet sheet = sheet_of_one(ramp, 256);
    size_t used = 0;
    Picture page = sheet_page_compose(&sheet, 0, false, &used);
    const SheetPalette palette = sheet_palette_choose(&sheet);
    uint8_t *indices = sheet_palette_map(&palette, &page);
    double squares = 0;
    for (int32_t i = 0; i < page.width * page.height; i++) {
        const uint32_t got = pixel_premultiply(palette.colors[indices[i]]);
        for (int32_t shift = 0; shift < 32; shift += 8) {
            const double off =
                (double)(got >> shift & 255) - (pixel_premultiply(page.pixels[i]) >> shift & 255);
            squares += off * off;
        }
    }
    // 240 even cells over the triangle that the ramp fills would be 12 levels wide: 3.4 off.
    assert_true(sqrt(squares / (4.0 * page.width * page.height)) < 3.4);
    mem_free(indices);
    picture_free(&page);
    sheet_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_keeps_its_promises),
        cmocka_unit_test(frames_keep_their_pages_where_they_fit),
        cmocka_unit_test(the_search_finds_a_perfect_fit),
        cmocka_unit_test(colour_bleeds_into_every_transparent_texel),
        cmocka_unit_test(a_palette_stays_close_to_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
