#include "sheet/pack/layout.h"
#include "sheet/pack/pack.h"

typedef struct GridCells {
    const SheetOptions *options;
    int32_t across, down; // from one cell to the next
    int32_t limit;
} GridCells;

static int32_t side_for(const GridCells *cells, int32_t count, int32_t pitch) {
    return pack_round_side(count * pitch - cells->options->padding, cells->options->power_of_two);
}

static int32_t count_in(const GridCells *cells, int32_t side, int32_t pitch) {
    return (side + cells->options->padding) / pitch;
}

// Readers work the columns out from the page's width, so every cell that fits across is used. A
// squarer page is worth a little waste.
static SheetPage choose_page(const GridCells *cells, int32_t count) {
    SheetPage best = {0};
    double least = HUGE_VAL;
    for (int32_t tried = 1; tried <= count_in(cells, cells->limit, cells->across); tried++) {
        const int32_t width = side_for(cells, tried, cells->across);
        const int32_t columns = count_in(cells, width, cells->across);
        const int32_t rows = (count + columns - 1) / columns;
        if (rows > count_in(cells, cells->limit, cells->down)) {
            continue;
        }
        const int32_t height = side_for(cells, rows, cells->down);
        const double longer = maths_max(width, height);
        const double cost = (double)width * height + 0.02 * longer * longer;
        if (cost < least) {
            least = cost;
            best = (SheetPage){width, height, columns};
        }
    }
    return best;
}

static void add_page(Sheet *sheet, const GridCells *cells, size_t first, size_t count) {
    const SheetPage page = choose_page(cells, (int32_t)count);
    for (int32_t i = 0; i < (int32_t)count && page.columns > 0; i++) {
        SheetFrame *frame = &sheet->frames.items[first + (size_t)i];
        frame->page = (uint32_t)sheet->pages.count;
        frame->place = frame->trim;
        frame->place.x = i % page.columns * cells->across + sheet->options.extrude;
        frame->place.y = i / page.columns * cells->down + sheet->options.extrude;
    }
    ARRAY_PUSH(&sheet->pages, page);
}

bool layout_grid(Sheet *sheet, Error *error) {
    const SheetClip *model = &sheet->clips.items[0];
    const int32_t spacing = 2 * sheet->options.extrude + sheet->options.padding;
    const GridCells cells = {&sheet->options, model->width + spacing, model->height + spacing,
                             sheet_side_limit(&sheet->options)};
    const size_t room = (size_t)count_in(&cells, cells.limit, cells.across) *
                        (size_t)count_in(&cells, cells.limit, cells.down);
    size_t first = 0; // of the page being filled
    for (size_t c = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        if (clip->width != model->width || clip->height != model->height) {
            return error_set(error, ERROR_INPUT,
                             "a grid needs frames of one size, but '%s' is %dx%d and '%s' is "
                             "%dx%d; use --layout packed",
                             model->name, model->width, model->height, clip->name, clip->width,
                             clip->height);
        }
        const size_t end = clip->first + clip->count;
        if (end - first > room && clip->count <= room) {
            add_page(sheet, &cells, first, clip->first - first);
            first = clip->first;
        }
        for (; end - first > room; first += room) {
            add_page(sheet, &cells, first, room);
        }
    }
    add_page(sheet, &cells, first, sheet->frames.count - first);
    return true;
}
