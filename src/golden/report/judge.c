#include "golden/report/judge.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/ownership.h"
#include "sink/png.h"

static bool check_folder(const char *path, Error *error) {
    struct stat status;
    return (stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : errno != ENOTDIR) ||
           error_set(error, ERROR_INPUT,
                     "the pictures of failures need a folder, and a file is in the way of '%s'",
                     path);
}

bool judge_prepare(const Judge *judge, const Scope *scope, Results *results, Error *error) {
    Results pending = results_pending(results->title);
    const bool ready =
        reports_claim(&judge->reports, error) &&
        (!judge->pictures || judge->unasked || check_folder(judge->pictures, error)) &&
        (!judge->pictures ||
         failure_pictures_clear(judge->pictures, scope, !judge->unasked, error)) &&
        reports_publish(&judge->reports, &pending, error);
    results->refused = !ready;
    results_free(&pending);
    return ready;
}

// picture_encode_png takes premultiplied pixels, which have lost levels where alpha is low.
static void encode_straight(const Picture *picture, Bytes *file) {
    Bytes rows = {0}, packed = {0};
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        const uint32_t pixel = picture->pixels[i];
        const uint8_t bytes[] = {0, (uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel,
                                 (uint8_t)(pixel >> 24)};
        const size_t filter = i % (size_t)picture->width == 0; // a row starts with its filter, none
        bytes_append(&rows, bytes + 1 - filter, 4 + filter);
    }
    append_png_rows(rows.items, rows.count, PNG_EFFORT_FAST, &packed);
    append_png_start(picture->width, picture->height, true, file);
    append_png_chunk("IDAT", packed.items, packed.count, file);
    append_png_chunk("IEND", NULL, 0, file);
    ARRAY_FREE(&rows);
    ARRAY_FREE(&packed);
}

static bool save_exhibit(const Exhibit *exhibit, const char *path, const char *name, Error *error) {
    Bytes file = {0};
    if (exhibit->drawn) {
        picture_encode_png(exhibit->drawn, PNG_EFFORT_FAST, &file);
    } else if (!exhibit->path) {
        encode_straight(&exhibit->pixels, &file);
    }
    const bool saved = (file.count > 0 || file_read(exhibit->path, SIZE_MAX, &file, error)) &&
                       failure_picture_write(path, name, &file, error);
    ARRAY_FREE(&file);
    return saved;
}

static bool save_difference(const Judge *judge, const Picture *expected, const Picture *actual,
                            const char *path, const char *name, Error *error) {
    Picture picture = pixels_highlight(expected, actual, judge->tolerance);
    const bool saved = save_exhibit(&(Exhibit){.drawn = &picture}, path, name, error);
    picture_free(&picture);
    return saved;
}

bool judge_save_difference(const Judge *judge, const Picture *expected, const Picture *actual,
                           const char *path, Error *error) {
    return save_difference(judge, expected, actual, path, FAILURE_PICTURE_ALONE, error);
}

bool judge_keep(const Judge *judge, const Exhibit *expected, const Exhibit *actual,
                Verdict *verdict, Error *error) {
    const Exhibit *exhibits[] = {[VIEW_EXPECTED] = expected, [VIEW_ACTUAL] = actual};
    bool fine = true;
    for (View view = 0; view < VIEW_COUNT && judge->pictures && fine; view++) {
        if (view == VIEW_DIFFERENCE ? verdict->kind != VERDICT_CHANGED
                                    : !verdict_failed(verdict) || !exhibits[view]->pixels.pixels) {
            continue;
        }
        char *name = failure_picture_name(verdict->name, view);
        char *path = folder_join(judge->pictures, name);
        const Title title = {.is_ours = failure_picture_is_marked, .context = name};
        if (ownership_claim(path, title, error) &&
            (view == VIEW_DIFFERENCE
                 ? save_difference(judge, &expected->pixels, &actual->pixels, path, name, error)
                 : save_exhibit(exhibits[view], path, name, error))) {
            verdict->views[view] = path;
        } else {
            fine = judge->unasked;
            mem_free(path);
        }
        mem_free(name);
    }
    return fine;
}
