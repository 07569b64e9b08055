#include "draw/cel.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

// A frame's cels are kept until they would cover the picture this many times, and so many tiles.
enum { KEPT_PICTURES = 3, KEPT_TILES = 2048 };

// Where a cel lies, in its own pixels, each of which is `block` of the picture's wide.
typedef struct Window {
    int32_t x, y, width, height, block;
} Window;

// A tile of the picture, and the pixels of the window that show in it, less the right and bottom.
typedef struct Cut {
    int32_t column, row;
    int32_t left, top, right, bottom;
} Cut;

static int32_t clamp(int32_t value, int32_t highest) {
    return value < 0 ? 0 : value < highest ? value : highest;
}

// Every pixel of it shows in the picture.
static Window window_of(const Canvas *canvas, Box bounds, const Picture *picture) {
    const Box view = canvas->view;
    const Vec2 size = box_size(bounds);
    const double pixel = canvas->pixel;
    const Box seen =
        size.x == 0 && size.y == 0 ? view : box_intersection(view, box_grow(bounds, 2 * pixel));
    // A speck would not show, and its textures would shrink past what pixman's numbers hold.
    const double longest = maths_max(size.x, size.y);
    if (box_is_empty(seen) || (longest > 0 && longest < pixel / 4)) {
        return (Window){0};
    }
    const int32_t block = (int32_t)round(pixel * canvas->height / box_size(view).y);
    const int32_t left = (int32_t)floor((seen.low.x - view.low.x) / pixel);
    const int32_t top = (int32_t)floor((view.high.y - seen.high.y) / pixel);
    const int32_t right = (int32_t)ceil((seen.high.x - view.low.x) / pixel);
    const int32_t bottom = (int32_t)ceil((view.high.y - seen.low.y) / pixel);
    return (Window){left, top, clamp(right, (picture->width + block - 1) / block) - left,
                    clamp(bottom, (picture->height + block - 1) / block) - top, block};
}

static uint64_t key_of(const Canvas *canvas, const DrawItem *item, Window window) {
    const uint64_t parts[] = {item->state,        item->object,           item->index,
                              item->pass,         (uintptr_t)item->draw,  (uint64_t)window.x,
                              (uint64_t)window.y, (uint64_t)window.width, (uint64_t)window.height};
    return hash_bytes(hash_bytes(0, parts, sizeof parts), &canvas->view, sizeof canvas->view);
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

static cairo_status_t draw_on(Picture *sheet, Canvas canvas, const DrawItem *item, Window window) {
    canvas.cairo = canvas_open(sheet);
    const double scale = 1 / canvas.pixel;
    cairo_set_matrix(canvas.cairo,
                     &(cairo_matrix_t){scale, 0, 0, -scale, -canvas.view.low.x * scale - window.x,
                                       canvas.view.high.y * scale - window.y});
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas.cairo, CAIRO_LINE_CAP_ROUND);
    if (canvas.style == STYLE_PIXEL) {
        cairo_set_antialias(canvas.cairo, CAIRO_ANTIALIAS_NONE);
    }
    item->draw(&canvas, item->index);
    const cairo_status_t status = cairo_status(canvas.cairo);
    cairo_destroy(canvas.cairo);
    return status;
}

static Cut cut_of(Window window, int32_t column, int32_t row) {
    const int32_t left = column * TILE_WIDTH, top = row * TILE_HEIGHT, block = window.block;
    return (Cut){column,
                 row,
                 clamp(left / block - window.x, window.width),
                 clamp(top / block - window.y, window.height),
                 clamp((left + TILE_WIDTH - 1) / block + 1 - window.x, window.width),
                 clamp((top + TILE_HEIGHT - 1) / block + 1 - window.y, window.height)};
}

static uint32_t *row_of(const Picture *sheet, int32_t y) {
    return sheet->pixels + (size_t)y * (size_t)sheet->width;
}

static bool is_clear(const Picture *sheet, Cut cut) {
    uint32_t any = 0;
    for (int32_t y = cut.top; y < cut.bottom && !any; y++) {
        const uint32_t *row = row_of(sheet, y);
        for (int32_t x = cut.left; x < cut.right; x++) {
            any |= row[x];
        }
    }
    return !any;
}

static void copy_tile(const Picture *sheet, Window window, Cut cut, CelTile *tile) {
    const int32_t block = window.block;
    const int32_t left = window.x * block - cut.column * TILE_WIDTH;
    const int32_t top = window.y * block - cut.row * TILE_HEIGHT;
    memset(tile->pixels, 0, sizeof tile->pixels);
    const int32_t first = clamp(left + cut.left * block, TILE_WIDTH);
    const int32_t end = clamp(left + cut.right * block, TILE_WIDTH);
    for (int32_t y = clamp(top + cut.top * block, TILE_HEIGHT);
         y < clamp(top + cut.bottom * block, TILE_HEIGHT); y++) {
        uint32_t *to = tile->pixels + (size_t)y * TILE_WIDTH;
        if (block == 1) {
            memcpy(to + first, row_of(sheet, y - top) + cut.left,
                   (size_t)(end - first) * sizeof *to);
            continue;
        }
        const uint32_t *from = row_of(sheet, (y - top) / block);
        for (int32_t x = first; x < end; x++) {
            to[x] = from[(x - left) / block];
        }
    }
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < TILE_AREA; i++) {
        common &= tile->pixels[i];
    }
    tile->opaque = common >> 24 == 255;
    tile->digest = hash_bytes(0, tile->pixels, sizeof tile->pixels);
}

// Moves what is on the sheet into the cel's tiles.
static void lift(Cels *cels, const Picture *sheet, Window window, const Picture *picture,
                 Cel *cel) {
    const int32_t block = window.block;
    const int32_t right = clamp((window.x + window.width) * block, picture->width);
    const int32_t bottom = clamp((window.y + window.height) * block, picture->height);
    cels->cuts.count = 0;
    for (int32_t row = window.y * block / TILE_HEIGHT; row * TILE_HEIGHT < bottom; row++) {
        for (int32_t column = window.x * block / TILE_WIDTH; column * TILE_WIDTH < right;
             column++) {
            const Cut cut = cut_of(window, column, row);
            if (!is_clear(sheet, cut)) {
                ARRAY_PUSH(&cels->cuts, cut);
            }
        }
    }
    cel->count = cels->cuts.count;
    cel->tiles = mem_resize(NULL, cel->count, sizeof(CelTile));
    for (size_t i = 0; i < cel->count; i++) {
        const Cut cut = cels->cuts.items[i];
        copy_tile(sheet, window, cut, &cel->tiles[i]);
        cel->tiles[i].place = (uint32_t)(cut.row * (int32_t)tiles_across(picture) + cut.column);
    }
    for (size_t i = 0; i < cel->count; i++) {
        const Cut cut = cels->cuts.items[i];
        for (int32_t y = cut.top; y < cut.bottom; y++) {
            memset(row_of(sheet, y) + cut.left, 0,
                   (size_t)(cut.right - cut.left) * sizeof(uint32_t));
        }
    }
}

static Picture sheet_for(Cels *cels, Window window) {
    const size_t area = (size_t)window.width * (size_t)window.height;
    if (area > cels->scratch.count) {
        mem_free(cels->scratch.items);
        cels->scratch.items = mem_alloc(area, sizeof *cels->scratch.items);
        cels->scratch.count = area;
    }
    return (Picture){window.width, window.height, cels->scratch.items};
}

cairo_status_t cels_draw(Cels *cels, const Canvas *canvas, const DrawItem *item, double opacity,
                         Stack *stack) {
    const Window window = window_of(canvas, item->bounds, stack->picture);
    if (window.width <= 0 || window.height <= 0) {
        return CAIRO_STATUS_SUCCESS;
    }
    Cel cel = {.key = key_of(canvas, item, window)};
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    if (item->state == 0 || !take_earlier(cels, &cel)) {
        Picture sheet = sheet_for(cels, window);
        status = draw_on(&sheet, *canvas, item, window);
        lift(cels, &sheet, window, stack->picture, &cel);
        cel.reusable = item->state != 0 && !status;
    }
    const bool kept =
        cels->current_tiles + cel.count <= KEPT_TILES + KEPT_PICTURES * tiles_count(stack->picture);
    if (!kept) {
        stack_make_eager(stack);
    }
    stack_add(stack, cel.tiles, cel.count, (uint32_t)round(opacity * 255));
    if (kept) {
        cels->current_tiles += cel.count;
        ARRAY_PUSH(&cels->current, cel);
    } else {
        mem_free(cel.tiles);
    }
    return status;
}

void cels_end_frame(Cels *cels) {
    for (size_t i = 0; i < cels->earlier.count; i++) {
        mem_free(cels->earlier.items[i].tiles);
    }
    cels->earlier.count = 0;
    for (size_t i = 0; i < cels->current.count; i++) {
        if (cels->current.items[i].reusable) {
            ARRAY_PUSH(&cels->earlier, cels->current.items[i]);
        } else {
            mem_free(cels->current.items[i].tiles);
        }
    }
    if (cels->earlier.count > 0) {
        qsort(cels->earlier.items, cels->earlier.count, sizeof(Cel), compare_cels);
    }
    cels->current.count = cels->current_tiles = 0;
}

void cels_free(Cels *cels) {
    cels_end_frame(cels);
    cels_end_frame(cels);
    ARRAY_FREE(&cels->earlier);
    ARRAY_FREE(&cels->current);
    ARRAY_FREE(&cels->scratch);
    ARRAY_FREE(&cels->cuts);
}
