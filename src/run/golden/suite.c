#include "run/golden/suite.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "run/golden/manifest.h"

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
    return (Subject){name, kept(suite, folder_join(suite->goldens, name)),
                     kept(suite, folder_join(base, below)),
                     manifest_path(&suite->arena, kept(suite, folder_join(route, below)))};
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
        if (name[0] != '_' && !strstr(name, "/_") && strcmp(file_name(name), MANIFEST_NAME) != 0) {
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

// Other folders of scenes may share the goldens, so only a manifest can say whose they were.
static bool came_from(Suite *suite, const Subject *goldens, const char *folder) {
    const char *route = kept(suite, folder_route(suite->goldens, folder));
    const char *stem = manifest_path(&suite->arena, kept(suite, folder_join(route, goldens->name)));
    const size_t length = strlen(stem);
    Manifest manifest;
    Error unreadable;
    const bool gone = manifest_read(goldens->folder, &manifest, &unreadable) && manifest.scene &&
                      strncmp(manifest.scene, stem, length) == 0 && manifest.scene[length] == '.' &&
                      access(arena_format(&suite->arena, "%s/%s%s", folder, goldens->name,
                                          manifest.scene + length),
                             F_OK) != 0;
    manifest_free(&manifest);
    return gone;
}

static bool find_orphans(Suite *suite, const char *const *paths, size_t count, Error *error) {
    bool any_folder = false;
    for (size_t k = 0; k < count; k++) {
        any_folder = any_folder || folder_exists(paths[k]);
    }
    Listing listing = {0};
    const bool listed = !any_folder || !folder_exists(suite->goldens) ||
                        folder_list(suite->goldens, MANIFEST_NAME, true, &listing, error);
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *manifest = listing.names.items[i], *file = file_name(manifest);
        if (file == manifest || strcmp(file, MANIFEST_NAME) != 0) {
            continue;
        }
        Subject goldens = {
            .name = arena_format(&suite->arena, "%.*s", (int32_t)(file - manifest) - 1, manifest)};
        goldens.folder = kept(suite, folder_join(suite->goldens, goldens.name));
        const bool claimed =
            suite->scenes.items &&
            bsearch(&goldens, suite->scenes.items, suite->scenes.count, sizeof goldens, by_name);
        for (size_t k = 0; k < count && !claimed; k++) {
            if (folder_exists(paths[k]) && came_from(suite, &goldens, paths[k])) {
                ARRAY_PUSH(&suite->orphans, goldens);
                break;
            }
        }
    }
    listing_free(&listing);
    return listed;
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
    return sort_scenes(suite, error) && find_orphans(suite, paths, count, error);
}

void suite_free(Suite *suite) {
    ARRAY_FREE(&suite->scenes);
    ARRAY_FREE(&suite->orphans);
    arena_free(&suite->arena);
}
