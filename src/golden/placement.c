#include "golden/placement.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "golden/manifest.h"
#include "keys/names.h"

typedef struct Search {
    Suite *suite;
    Shelf *shelf;
    NameIndex names; // the scenes, by the names that they were found by
} Search;

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_of(const Shelved *set, const Subject *subject) {
    return set->alive && file_same(set->scene, subject->path);
}

static bool is_free_for(const Search *search, const char *name, const Subject *subject) {
    size_t index = 0;
    return !names_find(&search->names, name, &index) ||
           file_same(search->suite->scenes.items[index].path, subject->path);
}

// The set that names this very file; else, since the scene may have moved with its folder, the one
// without a scene whose name is the longest end of its path.
static const char *stored_name(const Search *search, const Subject *subject) {
    const char *longest = NULL;
    for (size_t i = 0; i < search->shelf->sets.count; i++) {
        const Shelved *set = &search->shelf->sets.items[i];
        if (!set->origin || strcmp(last_part(set->name), last_part(subject->name)) != 0 ||
            !is_free_for(search, set->name, subject)) {
            continue;
        }
        if (is_of(set, subject)) {
            return set->name;
        }
        if (!set->alive && strlen(set->name) >= strlen(longest ? longest : subject->name) &&
            shelf_before(&search->shelf->arena, subject->stem, set->name)) {
            longest = set->name;
        }
    }
    return longest;
}

// A new scene gets the name that a run on the nearest stored folder around it would give it. Only
// a nested name shows that a whole folder was stored.
static const char *expected_name(const Search *search, const Subject *subject) {
    const char *shortest = NULL, *previous = "";
    for (size_t i = 0; i < search->shelf->sets.count; i++) {
        const Shelved *set = &search->shelf->sets.items[i];
        if (!set->origin || !set->alive || !strchr(set->name, '/') ||
            strcmp(set->origin, previous) == 0) {
            continue;
        }
        previous = set->origin;
        char *root = folder_route("/", set->origin);
        if (strncmp(subject->stem + 1, root, strlen(root)) == 0) {
            const char *name = subject->stem + 1 + strlen(root);
            if (strlen(name) >= strlen(subject->name) &&
                (!shortest || strlen(name) < strlen(shortest))) {
                shortest = name;
            }
        }
        mem_free(root);
    }
    return shortest && is_free_for(search, shortest, subject) ? shortest : NULL;
}

static void move_to(Suite *suite, Subject *subject, const Shelved *set) {
    Arena *arena = &suite->arena;
    const char *ending = last_part(subject->path) + strlen(last_part(subject->name));
    subject->name = arena_format(arena, "%s", set->name);
    subject->folder = arena_format(arena, "%s", set->folder);
    const char *root = shelf_before(arena, subject->stem, subject->name);
    if (root) {
        char *route = folder_route(suite->goldens, root);
        subject->source =
            manifest_path(arena, arena_format(arena, "%s%s%s", route, subject->name, ending));
        mem_free(route);
    }
}

static void place(const Search *search, Subject *subject) {
    Shelved set = shelf_look(search->shelf, subject->name);
    if (is_of(&set, subject)) {
        return;
    }
    shelf_fill(search->shelf);
    const char *name = stored_name(search, subject);
    const bool unclaimed = !set.alive && folder_exists(set.folder); // as a folder of frames is
    name = name || unclaimed ? name : expected_name(search, subject);
    if (name && strcmp(name, subject->name) != 0) {
        set = shelf_look(search->shelf, name);
        move_to(search->suite, subject, &set);
    }
    if (set.alive && !is_of(&set, subject)) {
        char *route = folder_route(".", set.scene);
        subject->owner =
            arena_format(&search->suite->arena, "%.*s", (int32_t)strlen(route) - 1, route);
        mem_free(route);
    } else if (set.origin && !folder_exists(set.origin)) {
        subject->former = arena_format(&search->suite->arena, "%s", set.origin);
    }
}

void placement_find_goldens(Suite *suite, Shelf *shelf) {
    Search search = {suite, shelf, {0}};
    for (size_t i = 0; i < suite->scenes.count; i++) {
        names_put(&search.names, suite->scenes.items[i].name, i);
    }
    for (size_t i = 0; i < suite->scenes.count; i++) {
        place(&search, &suite->scenes.items[i]);
    }
    names_free(&search.names);
}

// What became of a scene that is not where its manifest says. The last that applies holds.
typedef enum Fate {
    FATE_UNKNOWN,
    FATE_OTHERS,  // its folder is still in use, and a run on that will tell
    FATE_DELETED, // its folder was given, here or where it has moved to
    FATE_MOVED,
} Fate;

static bool lies_in(Arena *arena, const char *folder, const Shelved *set) {
    return access(arena_format(arena, "%s/%s%s", folder, set->name, set->ending), F_OK) == 0;
}

static Fate fate_of(const Suite *suite, Shelf *shelf, const Shelved *set, const char *const *paths,
                    size_t count) {
    Fate fate = FATE_UNKNOWN;
    for (size_t i = 0; i < shelf->sets.count; i++) {
        const Shelved *other = &shelf->sets.items[i];
        if (other->alive && other->origin && strcmp(other->origin, set->origin) == 0) {
            fate = FATE_OTHERS;
        }
    }
    for (size_t k = 0; k < count; k++) {
        if (lies_in(&shelf->arena, paths[k], set)) {
            return FATE_MOVED;
        }
        fate = folder_holds(paths[k], set->scene) ? FATE_DELETED : fate;
    }
    const char *previous = "";
    for (size_t i = 0; i < suite->scenes.count; i++) {
        const Subject *scene = &suite->scenes.items[i];
        const char *root = scene->former && strcmp(scene->former, set->origin) == 0
                               ? shelf_before(&shelf->arena, scene->stem, scene->name)
                               : NULL;
        if (root && strcmp(root, previous) != 0) {
            if (lies_in(&shelf->arena, root, set)) {
                return FATE_MOVED;
            }
            previous = root;
            fate = FATE_DELETED;
        }
    }
    return fate;
}

bool placement_find_orphans(Suite *suite, Shelf *shelf, const char *const *paths, size_t count,
                            Error *error) {
    bool any_folder = false;
    for (size_t k = 0; k < count; k++) {
        any_folder = any_folder || folder_exists(paths[k]);
    }
    if (!any_folder) {
        return true;
    }
    shelf_fill(shelf);
    NameIndex claimed = {0};
    for (size_t i = 0; i < suite->scenes.count; i++) {
        names_put(&claimed, suite->scenes.items[i].name, i);
    }
    for (size_t i = 0, unused = 0; i < shelf->sets.count; i++) {
        const Shelved *set = &shelf->sets.items[i];
        if (!set->sound || !set->origin || set->alive || names_find(&claimed, set->name, &unused)) {
            continue;
        }
        const Fate fate = fate_of(suite, shelf, set, paths, count);
        if (fate == FATE_UNKNOWN || fate == FATE_DELETED) {
            ARRAY_PUSH(&suite->orphans,
                       (Subject){.name = arena_format(&suite->arena, "%s", set->name),
                                 .folder = arena_format(&suite->arena, "%s", set->folder),
                                 .astray = fate == FATE_UNKNOWN});
        }
    }
    names_free(&claimed);
    if (shelf->error.kind != ERROR_NONE) {
        *error = shelf->error;
    }
    return shelf->error.kind == ERROR_NONE;
}
