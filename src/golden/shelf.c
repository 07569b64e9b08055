#include "golden/shelf.h"

#include <string.h>
#include <unistd.h>

#include "base/folder.h"
#include "golden/manifest.h"

const char *shelf_before(Arena *arena, const char *path, const char *tail) {
    const size_t whole = strlen(path), length = strlen(tail);
    const bool ends = whole >= length && strcmp(path + whole - length, tail) == 0 &&
                      (whole == length || path[whole - length - 1] == '/');
    return ends ? arena_format(arena, "%.*s", (int32_t)(whole - length), path) : NULL;
}

static const char *joined(Arena *arena, const char *folder, const char *name) {
    char *path = folder_join(folder, name);
    const char *copy = arena_format(arena, "%s", path);
    mem_free(path);
    return copy;
}

// The route starts at the --golden folder of the update, which may lie above or below this run's.
// It can be any folder from which the set's path is the end of the scene's.
static const char *seek_scene(Arena *arena, const char *folder, const char *route,
                              const char *stem) {
    char *place = folder_route("/", folder);
    const char *found = NULL;
    place[place[0] ? strlen(place) - 1 : 0] = '\0';
    for (size_t start = strlen(place); start-- > 0 && !found;) {
        if ((start == 0 || place[start - 1] == '/') && shelf_before(arena, stem, place + start)) {
            const char *path = arena_format(arena, "/%.*s%s", (int32_t)start, place, route);
            found = access(path, F_OK) == 0 ? path : NULL;
        }
    }
    mem_free(place);
    return found;
}

static void locate(Shelf *shelf, Shelved *set, const char *route) {
    Arena *arena = &shelf->arena;
    const char *slash = strrchr(route, '/'), *file = slash ? slash + 1 : route;
    const char *dot = strrchr(file + strspn(file, "."), '.');
    const char *ending = dot ? dot : route + strlen(route);
    const char *stem = arena_format(arena, "%.*s", (int32_t)(ending - route), route);
    const char *origin = shelf_before(arena, stem, set->name);
    if (origin) {
        set->origin = joined(arena, shelf->goldens, origin);
        set->ending = ending;
    }
    set->scene = joined(arena, shelf->goldens, route);
    set->alive = access(set->scene, F_OK) == 0;
    const char *elsewhere = set->alive ? NULL : seek_scene(arena, set->folder, route, stem);
    if (elsewhere) {
        *set = (Shelved){set->name, set->folder, set->sound, elsewhere, true, NULL, NULL};
    }
}

Shelved shelf_look(Shelf *shelf, const char *name) {
    Shelved set = {.name = name, .folder = joined(&shelf->arena, shelf->goldens, name)};
    Manifest manifest;
    Error unreadable;
    set.sound = manifest_read(set.folder, &manifest, &unreadable);
    if (manifest.scene) {
        locate(shelf, &set, manifest_path_decoded(&shelf->arena, manifest.scene));
    }
    manifest_free(&manifest);
    return set;
}

void shelf_fill(Shelf *shelf) {
    if (shelf->filled || !folder_exists(shelf->goldens)) {
        return;
    }
    shelf->filled = true;
    Listing listing = {0};
    folder_list(shelf->goldens, MANIFEST_NAME, true, &listing, &shelf->error);
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *lead = shelf_before(&listing.arena, listing.names.items[i], MANIFEST_NAME);
        if (lead && lead[0]) {
            const char *name = arena_format(&shelf->arena, "%.*s", (int32_t)strlen(lead) - 1, lead);
            ARRAY_PUSH(&shelf->sets, shelf_look(shelf, name));
        }
    }
    listing_free(&listing);
}

void shelf_free(Shelf *shelf) {
    ARRAY_FREE(&shelf->sets);
    arena_free(&shelf->arena);
}
