#include "draw/compose/cel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/hash.h"
#include "base/vectors.h"

// A frame's cels are kept until they would cover the picture this many times, and so many tiles.
enum { KEPT_PICTURES = 3, KEPT_TILES = 2048, KEPT_BASE_PIXELS = 4 << 20 };

// Where a cel lies, in its own pixels, each of which is `block` of the picture's wide.
typedef struct CelWindow {
    int32_t x, y, width, height, block;
} CelWindow;

// A tile of the picture, and the pixels of the window that show in it, less the right and bottom.
typedef struct TileCut {
    int32_t column, row;
    int32_t left, top, right, bottom;
} TileCut;

static int32_t clamp(int32_t value, int32_t highest) {
    return value < 0 ? 0 : value < highest ? value : highest;
}

// Every pixel of it shows in the picture.
static CelWindow window_of(const Canvas *canvas, Box bounds, const Picture *picture) {
    const Box view = canvas->view;
    const double pixel = canvas->pixel;
    const Box seen = box_intersection(view, box_grow(bounds, 2 * pixel));
    const int32_t block = (int32_t)round(pixel * picture->height / box_size(view).y);
    const int32_t left = (int32_t)floor((seen.low.x - view.low.x) / pixel);
    const int32_t top = (int32_t)floor((view.high.y - seen.high.y) / pixel);
    const int32_t right = (int32_t)ceil((seen.high.x - view.low.x) / pixel);
    const int32_t bottom = (int32_t)ceil((view.high.y - seen.low.y) / pixel);
    return (CelWindow){left, top, clamp(right, (picture->width + block - 1) / block) - left,
                       clamp(bottom, (picture->height + block - 1) / block) - top, block};
}

static uint64_t key_of(const Canvas *canvas, const DrawItem *item, ShapeRef top, CelWindow window) {
    const struct {
        ShapeRef top, base;
        const Style *style;
        Vec2 anchor;
        Box view;
        Pitch pitch;
        double depth, narrowed;
        int32_t window[4];
    } key = {top,          item->base,     item->style,
             item->anchor, canvas->view,   item->pitch,
             item->depth,  item->narrowed, {window.x, window.y, window.width, window.height}};
    return hash_bytes(0, &key, sizeof key);
}

static int compare_cels(const void *first, const void *second) {
    const Cel *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static bool take_earlier(Cels *cels, Cel *cel) {
    Cel *found = cels->earlier.count == 0 ? NULL
                                          : bsearch(cel, cels->earlier.items, cels->earlier.count,
                                                    sizeof(Cel), compare_cels);
    if (!found || !found->reusable) {
        return false;
    }
    *cel = *found;
    *found = (Cel){.key = cel->key};
    return true;
}

static cairo_status_t paint_on(const Cels *cels, Picture *sheet, Canvas canvas,
                               const DrawItem *item, ShapeRef shape, CelWindow window) {
    canvas.cairo = canvas_open(sheet);
    const double scale = 1 / canvas.pixel;
    cairo_set_matrix(canvas.cairo,
                     &(cairo_matrix_t){scale, 0, 0, -scale, -canvas.view.low.x * scale - window.x,
                                       canvas.view.high.y * scale - window.y});
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas.cairo, CAIRO_LINE_CAP_ROUND);
    if (canvas.style->pixelated) {
        cairo_set_antialias(canvas.cairo, CAIRO_ANTIALIAS_NONE);
    }
    if (canvas.style->pixelated && item->snaps) {
        Vec2 at = item->anchor;
        cairo_user_to_device(canvas.cairo, &at.x, &at.y);
        cairo_translate(canvas.cairo, (round(at.x) - at.x) * canvas.pixel,
                        (at.y - round(at.y)) * canvas.pixel);
        cairo_transform(canvas.cairo, &(cairo_matrix_t){1 - item->narrowed, 0, 0, 1,
                                                        item->narrowed * item->anchor.x, 0});
    }
    if (item->pitch.sine > 0) {
        cairo_translate(canvas.cairo, 0, -item->depth * item->pitch.sine);
        cairo_scale(canvas.cairo, 1, item->pitch.cosine);
    }
    cels->paint_for(canvas.style, shape.kind)(&canvas, shape.data);
    const cairo_status_t status = cairo_status(canvas.cairo);
    cairo_destroy(canvas.cairo);
    return status;
}

// Its pixels are kept from its second frame on, so that one which never rests is not copied.
static cairo_status_t paint_base(Cels *cels, Picture *sheet, const Canvas *canvas,
                                 const DrawItem *item, CelWindow window) {
    const size_t area = (size_t)sheet->width * (size_t)sheet->height;
    Cel base = {.key = key_of(canvas, item, (ShapeRef){0}, window)};
    const bool rests = take_earlier(cels, &base);
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    if (base.sheet) {
        memcpy(sheet->pixels, base.sheet, area * sizeof *base.sheet);
    } else {
        Canvas blind = *canvas; // its key leaves the backdrop out
        blind.backdrop = NULL;
        status = paint_on(cels, sheet, blind, item, item->base, window);
        if (rests && cels->base_pixels + area <= KEPT_BASE_PIXELS) {
            base.sheet = mem_copy(sheet->pixels, area, sizeof *base.sheet);
        }
    }
    cels->base_pixels += base.sheet ? area : 0;
    base.reusable = !status;
    ARRAY_PUSH(&cels->current, base);
    return status;
}

static TileCut cut_of(CelWindow window, int32_t column, int32_t row) {
    const int32_t left = column * TILE_WIDTH, top = row * TILE_HEIGHT, block = window.block;
    return (TileCut){column,
                     row,
                     clamp(left / block - window.x, window.width),
                     clamp(top / block - window.y, window.height),
                     clamp((left + TILE_WIDTH - 1) / block + 1 - window.x, window.width),
                     clamp((top + TILE_HEIGHT - 1) / block + 1 - window.y, window.height)};
}

static uint32_t *row_of(const Picture *sheet, int32_t y) {
    return sheet->pixels + (size_t)y * (size_t)sheet->width;
}

// Of a known size, its loops become vector code with no calls.
static bool is_whole(TileCut cut) {
    return (cut.right - cut.left) * (cut.bottom - cut.top) == TILE_AREA;
}

static bool is_block_clear(const uint32_t *row, size_t stride, size_t width, size_t height) {
    uint32_t columns[TILE_WIDTH] = {0}, any = 0;
    for (size_t y = 0; y < height; y++, row += stride) {
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++) {
            columns[x] |= row[x];
        }
    }
    for (size_t x = 0; x < TILE_WIDTH; x++) {
        any |= columns[x];
    }
    return !any;
}

ALSO_AVX2 static bool is_clear(const Picture *sheet, TileCut cut) {
    const uint32_t *corner = row_of(sheet, cut.top) + cut.left;
    const size_t stride = (size_t)sheet->width;
    return is_whole(cut) ? !*corner && is_block_clear(corner, stride, TILE_WIDTH, TILE_HEIGHT)
                         : is_block_clear(corner, stride, (size_t)(cut.right - cut.left),
                                          (size_t)(cut.bottom - cut.top));
}

static void move_block(uint32_t *restrict from, size_t stride, size_t width, size_t height,
                       uint32_t *restrict to) {
    for (size_t y = 0; y < height; y++, from += stride, to += TILE_WIDTH) {
        memcpy(to, from, width * sizeof *to);
        memset(from, 0, width * sizeof *to);
    }
}

// Large pixels are only copied, since two tiles may share one.
ALSO_AVX2 static void take_tile(const Picture *sheet, CelWindow window, TileCut cut,
                                CelTile *tile) {
    const int32_t block = window.block;
    const int32_t left = window.x * block - cut.column * TILE_WIDTH;
    const int32_t top = window.y * block - cut.row * TILE_HEIGHT;
    const int32_t first = clamp(left + cut.left * block, TILE_WIDTH);
    const int32_t highest = clamp(top + cut.top * block, TILE_HEIGHT);
    uint32_t *corner = row_of(sheet, cut.top) + cut.left;
    if (is_whole(cut)) {
        move_block(corner, (size_t)sheet->width, TILE_WIDTH, TILE_HEIGHT, tile->pixels);
    } else if (block == 1) {
        memset(tile->pixels, 0, sizeof tile->pixels);
        move_block(corner, (size_t)sheet->width, (size_t)(cut.right - cut.left),
                   (size_t)(cut.bottom - cut.top), &tile->pixels[highest * TILE_WIDTH + first]);
    } else {
        memset(tile->pixels, 0, sizeof tile->pixels);
        const int32_t end = clamp(left + cut.right * block, TILE_WIDTH);
        for (int32_t y = highest; y < clamp(top + cut.bottom * block, TILE_HEIGHT); y++) {
            const uint32_t *from = row_of(sheet, (y - top) / block);
            for (int32_t x = first; x < end; x++) {
                tile->pixels[y * TILE_WIDTH + x] = from[(x - left) / block];
            }
        }
    }
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < TILE_AREA; i++) {
        common &= tile->pixels[i];
    }
    tile->opaque = common >> 24 == 255;
    tile->digest = XXH3_64bits(tile->pixels, sizeof tile->pixels);
}

// Moves what is on the sheet into the cel's tiles.
static void lift(Cels *cels, const Picture *sheet, CelWindow window, const Picture *picture,
                 Cel *cel) {
    const int32_t block = window.block;
    const int32_t right = clamp((window.x + window.width) * block, picture->width);
    const int32_t bottom = clamp((window.y + window.height) * block, picture->height);
    cels->cuts.count = 0;
    for (int32_t row = window.y * block / TILE_HEIGHT; row * TILE_HEIGHT < bottom; row++) {
        for (int32_t column = window.x * block / TILE_WIDTH; column * TILE_WIDTH < right;
             column++) {
            const TileCut cut = cut_of(window, column, row);
            if (!is_clear(sheet, cut)) {
                ARRAY_PUSH(&cels->cuts, cut);
            }
        }
    }
    cel->count = cels->cuts.count;
    cel->tiles = mem_resize(NULL, cel->count, sizeof(CelTile));
    // From the last, which the CPU's cache still holds.
    for (size_t i = cel->count; i-- > 0;) {
        const TileCut cut = cels->cuts.items[i];
        take_tile(sheet, window, cut, &cel->tiles[i]);
        cel->tiles[i].place = (uint32_t)(cut.row * (int32_t)tiles_across(picture) + cut.column);
    }
    if (block > 1) {
        memset(sheet->pixels, 0, (size_t)sheet->width * (size_t)sheet->height * sizeof(uint32_t));
    }
}

static Picture sheet_for(Cels *cels, CelWindow window) {
    const size_t area = (size_t)window.width * (size_t)window.height;
    if (area > cels->scratch.count) {
        mem_free(cels->scratch.items);
        cels->scratch.items = mem_alloc(area, sizeof *cels->scratch.items);
        cels->scratch.count = area;
    }
    return (Picture){window.width, window.height, cels->scratch.items};
}

// What the stack shows at the top left of each of the window's pixels.
static Picture backdrop_of(const Stack *stack, CelWindow window) {
    Picture backdrop = picture_create(window.width, window.height);
    const int32_t block = window.block;
    uint32_t pixels[TILE_AREA];
    for (int32_t row = window.y * block / TILE_HEIGHT;
         row * TILE_HEIGHT <= (window.y + window.height - 1) * block; row++) {
        for (int32_t column = window.x * block / TILE_WIDTH;
             column * TILE_WIDTH <= (window.x + window.width - 1) * block; column++) {
            stack_read(stack, (size_t)row * tiles_across(stack->picture) + (size_t)column, pixels);
            const TileCut cut = cut_of(window, column, row);
            for (int32_t y = cut.top; y < cut.bottom; y++) {
                const int32_t down = (window.y + y) * block - row * TILE_HEIGHT;
                for (int32_t x = cut.left; x < cut.right && down >= 0; x++) {
                    const int32_t across = (window.x + x) * block - column * TILE_WIDTH;
                    if (across >= 0) {
                        row_of(&backdrop, y)[x] = pixels[down * TILE_WIDTH + across];
                    }
                }
            }
        }
    }
    return backdrop;
}

cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, Stack *stack) {
    assert(item->shape.data && item->opacity > 0 && item->opacity <= 1);
    Canvas own = *canvas;
    own.style = item->style;
    own.pixel = item->pixel;
    own.line = item->line;
    const CelWindow window = window_of(&own, item->bounds, stack->picture);
    if (window.width <= 0 || window.height <= 0 ||
        !cels->paint_for(item->style, item->shape.kind)) {
        return CAIRO_STATUS_SUCCESS;
    }
    Cel cel = {.key = key_of(&own, item, item->shape, window)};
    Picture backdrop = {0};
    if (item->reads_backdrop) {
        backdrop = backdrop_of(stack, window);
        own.backdrop = &backdrop;
        const size_t area = (size_t)window.width * (size_t)window.height;
        cel.key = hash_mix(cel.key, XXH3_64bits(backdrop.pixels, area * sizeof(uint32_t)));
    }
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    if (item->fleeting || !take_earlier(cels, &cel)) {
        Picture sheet = sheet_for(cels, window);
        status = item->base.data ? paint_base(cels, &sheet, &own, item, window) : status;
        status = status ? status : paint_on(cels, &sheet, own, item, item->shape, window);
        lift(cels, &sheet, window, stack->picture, &cel);
        cel.reusable = !item->fleeting && !status;
    }
    picture_free(&backdrop);
    const bool kept =
        cels->current_tiles + cel.count <= KEPT_TILES + KEPT_PICTURES * tiles_count(stack->picture);
    if (!kept) {
        stack_make_eager(stack);
    }
    stack_add(stack, cel.tiles, cel.count, (uint32_t)round(item->opacity * 255));
    if (kept) {
        cels->current_tiles += cel.count;
        ARRAY_PUSH(&cels->current, cel);
    } else {
        mem_free(cel.tiles);
    }
    return status;
}

static void cel_free(const Cel *cel) {
    mem_free(cel->tiles);
    mem_free(cel->sheet);
}

void cels_end_frame(Cels *cels) {
    for (size_t i = 0; i < cels->earlier.count; i++) {
        cel_free(&cels->earlier.items[i]);
    }
    cels->earlier.count = 0;
    for (size_t i = 0; i < cels->current.count; i++) {
        if (cels->current.items[i].reusable) {
            ARRAY_PUSH(&cels->earlier, cels->current.items[i]);
        } else {
            cel_free(&cels->current.items[i]);
        }
    }
    ARRAY_SORT(&cels->earlier, compare_cels);
    cels->current.count = cels->current_tiles = cels->base_pixels = 0;
}

void cels_free(Cels *cels) {
    cels_end_frame(cels);
    cels_end_frame(cels);
    ARRAY_FREE(&cels->earlier);
    ARRAY_FREE(&cels->current);
    ARRAY_FREE(&cels->scratch);
    ARRAY_FREE(&cels->cuts);
}
