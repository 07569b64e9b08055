#include "sink/sheet/bundle.h"

#include <unistd.h>

#include "base/file.h"
#include "sink/sheet/formats.h"
#include "sink/sheet/page.h"

// Each holds a file descriptor.
enum { MOST_DRAFTS = 200 };

static const char *path_of(Bundle *bundle, const Sheet *sheet, size_t page, const char *ending) {
    return arena_format(&bundle->arena, "%s%s", sheet->folder,
                        sheet_file_name(&bundle->arena, sheet->stem, page, ending));
}

typedef struct Encoding {
    BundleFile *files;
    const SheetPalette *palette;
} Encoding;

static void encode_page(void *context, size_t index) {
    const Encoding *encoding = context;
    BundleFile *file = &encoding->files[index];
    Picture texels = sheet_page_compose(file->sheet, file->page, file->sheet->options.premultiplied,
                                        &file->used);
    sheet_page_encode(&texels, file->page, encoding->palette, &file->bytes);
    picture_free(&texels);
}

static void add_format(Bundle *bundle, const Sheet *sheet, size_t format) {
    const char *ending = formats_ending(&bundle->arena, sheet->options.formats, format);
    const size_t count = SHEET_FORMATS[format].paged ? sheet->pages.count : 1;
    for (uint32_t page = 0; page < count; page++) {
        Arena scratch = {0};
        Text text = {0};
        SHEET_FORMATS[format].write(&(Listing){sheet, page, ending, &scratch, &text});
        bundle_add_text(bundle, path_of(bundle, sheet, page, ending), &text);
        arena_free(&scratch);
    }
}

void bundle_add_sheet(Bundle *bundle, const Sheet *sheet, Pool *pool) {
    const size_t first = bundle->files.count;
    ARRAY_PUSH(&bundle->sheets, sheet);
    for (uint32_t page = 0; page < sheet->pages.count; page++) {
        const char *path = path_of(bundle, sheet, page, ".png");
        ARRAY_PUSH(&bundle->files, (BundleFile){.path = path, .sheet = sheet, .page = page});
    }
    const bool reduced = sheet->options.colors > 0;
    const SheetPalette palette = reduced ? sheet_palette_choose(sheet) : (SheetPalette){0};
    pool_run(pool, sheet->pages.count, encode_page,
             &(Encoding){bundle->files.items + first, reduced ? &palette : NULL});
    for (size_t format = 0; format < SHEET_FORMAT_COUNT; format++) {
        if (sheet->options.formats >> format & 1) {
            add_format(bundle, sheet, format);
        }
    }
}

void bundle_add_text(Bundle *bundle, const char *path, Text *text) {
    ARRAY_PUSH(
        &bundle->files,
        (BundleFile){.path = path, .bytes = {(uint8_t *)text->items, text->count, text->capacity}});
    *text = (Text){0};
}

static bool write_together(const BundleFile *files, size_t count, Error *error) {
    Draft *drafts[MOST_DRAFTS] = {0};
    bool fine = true;
    for (size_t i = 0; i < count && fine; i++) {
        drafts[i] = draft_open(files[i].path, error);
        fine =
            drafts[i] && draft_append(drafts[i], files[i].bytes.items, files[i].bytes.count, error);
    }
    for (size_t i = 0; i < count; i++) {
        fine = fine && draft_commit(drafts[i], error);
        draft_close(drafts[i]);
    }
    return fine;
}

// An engine that imports the whole folder would find their frames twice.
static void remove_stale_pages(Bundle *bundle, const Sheet *sheet) {
    for (uint32_t page = (uint32_t)sheet->pages.count;
         sheet_page_is_ours(path_of(bundle, sheet, page, ".png"), page); page++) {
        unlink(path_of(bundle, sheet, page, ".png"));
        for (size_t format = 0; format < SHEET_FORMAT_COUNT; format++) {
            if (sheet->options.formats >> format & 1 && SHEET_FORMATS[format].paged) {
                unlink(path_of(bundle, sheet, page,
                               formats_ending(&bundle->arena, sheet->options.formats, format)));
            }
        }
    }
}

bool bundle_write(Bundle *bundle, Error *error) {
    for (size_t first = 0; first < bundle->files.count; first += MOST_DRAFTS) {
        const size_t left = bundle->files.count - first;
        if (!write_together(bundle->files.items + first, left < MOST_DRAFTS ? left : MOST_DRAFTS,
                            error)) {
            return false;
        }
    }
    for (size_t i = 0; i < bundle->sheets.count; i++) {
        remove_stale_pages(bundle, bundle->sheets.items[i]);
    }
    return true;
}

void bundle_free(Bundle *bundle) {
    for (size_t i = 0; i < bundle->files.count; i++) {
        ARRAY_FREE(&bundle->files.items[i].bytes);
    }
    ARRAY_FREE(&bundle->files);
    ARRAY_FREE(&bundle->sheets);
    arena_free(&bundle->arena);
}
