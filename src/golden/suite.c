#include "golden/suite.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "golden/manifest.h"
#include "golden/placement.h"
#include "golden/report/results_json.h"

static const char *kept(Suite *suite, char *text) {
    const char *copy = arena_format(&suite->arena, "%s", text);
    mem_free(text);
    return copy;
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// `route` leads from the goldens to `base`.
static Subject subject_of(Suite *suite, const char *base, const char *route, const char *below) {
    const char *file = file_name(below), *dot = strrchr(file + strspn(file, "."), '.');
    const char *name = arena_format(&suite->arena, "%.*s",
                                    (int32_t)(dot ? (size_t)(dot - below) : strlen(below)), below);
    return (Subject){
        .name = name,
        .folder = kept(suite, folder_join(suite->goldens, name)),
        .path = kept(suite, folder_join(base, below)),
        .stem = arena_format(&suite->arena, "/%s%s", kept(suite, folder_route("/", base)), name),
        .source = manifest_path(&suite->arena, kept(suite, folder_join(route, below)))};
}

static bool add_file(Suite *suite, const char *path, Error *error) {
    if (access(path, F_OK) != 0) {
        return error_set(error, ERROR_INPUT, "there is no scene or folder '%s'", path);
    }
    const char *file = file_name(path);
    const char *base = arena_format(&suite->arena, "%.*s", (int32_t)(file - path), path);
    ARRAY_PUSH(&suite->scenes,
               subject_of(suite, base, kept(suite, folder_route(suite->goldens, base)), file));
    return true;
}

static bool add_folder(Suite *suite, const char *folder, Error *error) {
    static const char *const ENDINGS[] = {".yaml", ".yml", ".json"};
    const char *route = kept(suite, folder_route(suite->goldens, folder));
    const size_t before = suite->scenes.count;
    Listing listing = {0};
    bool listed = true;
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && listed; i++) {
        listed = folder_list(folder, ENDINGS[i], true, &listing, error);
    }
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        if (name[0] != '_' && !strstr(name, "/_") && strcmp(file_name(name), MANIFEST_NAME) != 0 &&
            !results_json_is_ours(kept(suite, folder_join(folder, name)))) {
            ARRAY_PUSH(&suite->scenes, subject_of(suite, folder, route, name));
        }
    }
    listing_free(&listing);
    return listed && (suite->scenes.count > before ||
                      error_set(error, ERROR_INPUT, "there are no scenes in '%s'", folder));
}

static int32_t by_name(const void *a, const void *b) {
    return strcmp(((const Subject *)a)->name, ((const Subject *)b)->name);
}

static bool sort_scenes(Suite *suite, Error *error) {
    Subject *scenes = suite->scenes.items;
    if (!scenes) {
        return true;
    }
    qsort(scenes, suite->scenes.count, sizeof *scenes, by_name);
    size_t last = 0;
    for (size_t i = 1; i < suite->scenes.count; i++) {
        if (by_name(&scenes[last], &scenes[i]) != 0) {
            scenes[++last] = scenes[i];
        } else if (!file_same(scenes[last].path, scenes[i].path)) {
            return error_set(error, ERROR_INPUT,
                             "'%s' and '%s' would share the goldens in '%s'; rename one, or give a "
                             "folder that holds both",
                             scenes[last].path, scenes[i].path, scenes[i].folder);
        }
    }
    suite->scenes.count = last + 1;
    return true;
}

bool suite_find(Suite *suite, const char *goldens, const char *const *paths, size_t count,
                Error *error) {
    *suite = (Suite){.goldens = goldens};
    if (access(goldens, F_OK) == 0 && !folder_exists(goldens)) {
        return error_set(error, ERROR_INPUT, "--golden takes a folder, and '%s' is a file",
                         goldens);
    }
    for (size_t i = 0; i < count; i++) {
        if (!(folder_exists(paths[i]) ? add_folder : add_file)(suite, paths[i], error)) {
            return false;
        }
    }
    Shelf shelf = {.goldens = goldens};
    placement_find_goldens(suite, &shelf);
    const bool found =
        sort_scenes(suite, error) && placement_find_orphans(suite, &shelf, paths, count, error);
    shelf_free(&shelf);
    return found;
}

static bool matches(const Subject *subject, const char *pattern) {
    return strpbrk(pattern, "*?[") ? fnmatch(pattern, subject->name, 0) == 0
                                   : strstr(subject->name, pattern) != NULL;
}

static void keep_matches(Subjects *subjects, const char *const *patterns, size_t count,
                         bool *used) {
    size_t chosen = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        bool wanted = false;
        for (size_t k = 0; k < count; k++) {
            if (matches(&subjects->items[i], patterns[k])) {
                wanted = used[k] = true;
            }
        }
        if (wanted) {
            subjects->items[chosen++] = subjects->items[i];
        }
    }
    subjects->count = chosen;
}

bool suite_filter(Suite *suite, const char *const *patterns, size_t count, Error *error) {
    if (count == 0) {
        return true;
    }
    const char *example = suite->scenes.items[0].name;
    bool *used = arena_alloc(&suite->arena, count, sizeof *used);
    keep_matches(&suite->scenes, patterns, count, used);
    keep_matches(&suite->orphans, patterns, count, used);
    for (size_t k = 0; k < count; k++) {
        if (!used[k] || !patterns[k][0]) {
            return error_set(error, ERROR_INPUT,
                             "--filter '%s' names no scene; they have names such as '%s'",
                             patterns[k], example);
        }
    }
    return true;
}

void suite_free(Suite *suite) {
    ARRAY_FREE(&suite->scenes);
    ARRAY_FREE(&suite->orphans);
    arena_free(&suite->arena);
}
