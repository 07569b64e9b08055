#include "run/diff.h"

#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/pool.h"
#include "compare/straight.h"

typedef struct Pair {
    Exhibit sides[2]; // one with no path is not there
    Error errors[2];
} Pair;

typedef struct Folders {
    const Diff *diff;
    Listing listings[2];
    Case *cases;
    Error **failures; // for each case; NULL unless its pictures could not be written
} Folders;

static void read_side(void *context, size_t side) {
    Pair *pair = context;
    if (pair->sides[side].path) {
        straight_read(pair->sides[side].path, &pair->sides[side].pixels, &pair->errors[side]);
    }
}

static bool judge_pair(const Diff *diff, Pair *pair, Pool *pool, Case *test, Error *error) {
    pool_run(pool, 2, read_side, pair);
    for (size_t side = 0; side < 2; side++) {
        if (pair->errors[side].kind != ERROR_NONE) {
            test->broken = true;
            text_format(&test->notes, "pourtrait: error: %s\n", pair->errors[side].message);
        }
    }
    Exhibit *expected = &pair->sides[0], *actual = &pair->sides[1];
    bool written = true;
    if (!test->broken) {
        Verdict verdict = {.name = mem_format("%s", test->name)};
        if (expected->path && actual->path) {
            verdict_reach(&verdict, &expected->pixels, &actual->pixels, diff->judge->tolerance);
        } else {
            verdict_fail(&verdict, actual->path ? VERDICT_MISSING : VERDICT_STALE,
                         "missing from '%s'", diff->paths[actual->path ? 0 : 1]);
        }
        written = judge_keep(diff->judge, expected, actual, &verdict, error) &&
                  (!diff->picture || verdict.kind != VERDICT_CHANGED ||
                   judge_save_difference(diff->judge, &expected->pixels, &actual->pixels,
                                         diff->picture, error));
        ARRAY_PUSH(&test->verdicts, verdict);
    }
    picture_free(&expected->pixels);
    picture_free(&actual->pixels);
    return written;
}

static bool diff_files(const Diff *diff, Results *results, Error *error) {
    const char *slash = strrchr(diff->paths[1], '/');
    ARRAY_PUSH(&results->cases,
               (Case){.name = mem_format("%s", slash ? slash + 1 : diff->paths[1])});
    Pair pair = {.sides = {{.path = diff->paths[0]}, {.path = diff->paths[1]}}};
    Pool *pool = pool_create(diff->threads > 1 ? 2 : 1);
    const bool done = judge_pair(diff, &pair, pool, results->cases.items, error);
    pool_destroy(pool);
    return done;
}

static void judge_name(void *context, size_t index) {
    const Folders *folders = context;
    Case *test = &folders->cases[index];
    Pair pair = {0};
    char *paths[2];
    for (size_t side = 0; side < 2; side++) {
        paths[side] = folder_join(folders->diff->paths[side], test->name);
        pair.sides[side].path =
            listing_has(&folders->listings[side], test->name) ? paths[side] : NULL;
    }
    Error error;
    if (!judge_pair(folders->diff, &pair, NULL, test, &error)) {
        folders->failures[index] = mem_copy(&error, 1, sizeof error);
    }
    mem_free(paths[0]);
    mem_free(paths[1]);
}

static bool list_names(Folders *folders, Results *results, Error *error) {
    const Diff *diff = folders->diff;
    for (size_t side = 0; side < 2; side++) {
        const Listing *listing = &folders->listings[side];
        if (!folder_list(diff->paths[side], ".png", true, &folders->listings[side], error)) {
            return false;
        }
        for (size_t i = 0; i < listing->names.count; i++) {
            const char *name = listing->names.items[i];
            if ((side == 0 || !listing_has(&folders->listings[0], name)) &&
                !judge_wrote(diff->judge, diff->paths[side], name)) {
                ARRAY_PUSH(&results->cases, (Case){.name = mem_format("%s", name)});
            }
        }
    }
    return results->cases.count > 0 ||
           error_set(error, ERROR_INPUT, "neither '%s' nor '%s' holds a PNG file", diff->paths[0],
                     diff->paths[1]);
}

static bool diff_folders(const Diff *diff, Results *results, Error *error) {
    Folders folders = {.diff = diff};
    bool done = list_names(&folders, results, error);
    const size_t count = done ? results->cases.count : 0;
    folders.cases = results->cases.items;
    folders.failures = mem_alloc(count, sizeof(Error *));
    Pool *pool = pool_create(diff->threads);
    pool_run(pool, count, judge_name, &folders);
    pool_destroy(pool);
    for (size_t i = 0; i < count; i++) {
        if (folders.failures[i] && done) {
            *error = *folders.failures[i];
            done = false;
        }
        mem_free(folders.failures[i]);
    }
    mem_free(folders.failures);
    listing_free(&folders.listings[0]);
    listing_free(&folders.listings[1]);
    return done;
}

bool diff_run(const Diff *diff, Results *results, Error *error) {
    const bool folder[] = {folder_exists(diff->paths[0]), folder_exists(diff->paths[1])};
    for (size_t side = 0; side < 2; side++) {
        const char *path = diff->paths[side],
                   *output = diff->picture ? diff->picture : diff->judge->pictures;
        if (folder[1 - side] && !folder[side]) {
            return error_set(error, ERROR_INPUT,
                             "'%s' is a folder, but there is no folder '%s' to compare it with",
                             diff->paths[1 - side], path);
        }
        if ((output && file_same(output, path)) ||
            (diff->judge->junit && file_same(diff->judge->junit, path))) {
            return error_set(error, ERROR_INPUT,
                             "'%s' is being compared, so it cannot be an output", path);
        }
    }
    return folder[0] ? diff_folders(diff, results, error) : diff_files(diff, results, error);
}
