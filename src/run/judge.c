#include "run/judge.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "compare/junit.h"
#include "compare/page.h"
#include "sink/png.h"

static const char *const ENDINGS[VIEW_COUNT] = {".expected.png", ".actual.png", ".diff.png"};

static char *view_path(const Judge *judge, const char *name, View view) {
    const size_t length = strlen(name);
    const size_t stem = length > 4 && strcmp(name + length - 4, ".png") == 0 ? length - 4 : length;
    return mem_format("%s/%.*s%s", judge->pictures, (int32_t)stem, name, ENDINGS[view]);
}

static bool save_quickly(const Picture *picture, const char *path, Error *error) {
    Bytes file = {0};
    png_encode(picture, PNG_EFFORT_FAST, &file);
    const bool written = file_write(path, file.items, file.count, error);
    ARRAY_FREE(&file);
    return written;
}

// png_encode takes premultiplied pixels, which have lost levels where alpha is low.
static void encode_straight(const Picture *picture, Bytes *file) {
    Bytes rows = {0}, packed = {0};
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        const uint32_t pixel = picture->pixels[i];
        const uint8_t bytes[] = {0, (uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel,
                                 (uint8_t)(pixel >> 24)};
        const size_t filter = i % (size_t)picture->width == 0; // a row starts with its filter, none
        bytes_append(&rows, bytes + 1 - filter, 4 + filter);
    }
    png_append_rows(rows.items, rows.count, PNG_EFFORT_FAST, &packed);
    png_append_start(picture->width, picture->height, true, file);
    png_append_chunk("IDAT", packed.items, packed.count, file);
    png_append_chunk("IEND", NULL, 0, file);
    ARRAY_FREE(&rows);
    ARRAY_FREE(&packed);
}

static bool save_exhibit(const Exhibit *exhibit, const char *path, Error *error) {
    if (exhibit->drawn) {
        return save_quickly(exhibit->drawn, path, error);
    }
    Bytes file = {0};
    if (!exhibit->path) {
        encode_straight(&exhibit->pixels, &file);
    }
    const bool copied = (!exhibit->path || file_read(exhibit->path, SIZE_MAX, &file, error)) &&
                        file_write(path, file.items, file.count, error);
    ARRAY_FREE(&file);
    return copied;
}

bool judge_save_difference(const Judge *judge, const Picture *expected, const Picture *actual,
                           const char *path, Error *error) {
    Picture picture = pixels_highlight(expected, actual, judge->tolerance);
    const bool written = save_quickly(&picture, path, error);
    picture_free(&picture);
    return written;
}

bool judge_keep(const Judge *judge, const Exhibit *expected, const Exhibit *actual,
                Verdict *verdict, Error *error) {
    const Exhibit *exhibits[] = {[VIEW_EXPECTED] = expected, [VIEW_ACTUAL] = actual};
    for (View view = 0; view < VIEW_COUNT && judge->pictures; view++) {
        char *path = view_path(judge, verdict->name, view);
        unlink(path);
        const bool shown = view == VIEW_DIFFERENCE
                               ? verdict->kind == VERDICT_CHANGED
                               : verdict_failed(verdict) && exhibits[view]->pixels.pixels;
        const bool saved =
            shown && (view == VIEW_DIFFERENCE ? judge_save_difference(judge, &expected->pixels,
                                                                      &actual->pixels, path, error)
                                              : save_exhibit(exhibits[view], path, error));
        if (saved) {
            verdict->views[view] = path;
            continue;
        }
        mem_free(path);
        if (shown && !judge->unasked) {
            return false;
        }
    }
    return true;
}

bool judge_wrote(const Judge *judge, const char *folder, const char *name) {
    bool alike = false;
    for (View view = 0; view < VIEW_COUNT; view++) {
        alike = alike || strstr(name, ENDINGS[view]);
    }
    char *path = folder_join(folder, name);
    const bool wrote = alike && judge->pictures && folder_holds(judge->pictures, path) &&
                       folder_holds(folder, judge->pictures);
    mem_free(path);
    return wrote;
}

static bool publish(void (*compose)(const Results *, Text *), const Results *results,
                    const char *path, Error *error) {
    Text text = {0};
    compose(results, &text);
    const bool written = file_write(path, text.items, text.count, error);
    ARRAY_FREE(&text);
    return written;
}

bool judge_publish(const Judge *judge, const Results *results, Error *error) {
    char *page = judge->report ? folder_join(judge->report, JUDGE_PAGE) : NULL;
    const bool written = (!page || publish(page_compose, results, page, error)) &&
                         (!judge->junit || publish(junit_compose, results, judge->junit, error));
    mem_free(page);
    return written;
}
