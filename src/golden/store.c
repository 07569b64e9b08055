#include "golden/store.h"

#include <string.h>
#include <unistd.h>

#include "base/ownership.h"

// A link that leads out of the folder leads to somebody else's file.
static bool is_listed(const char *path, const void *context) {
    const Trial *trial = context;
    const char *name = strrchr(path, '/') + 1;
    return (strcmp(name, MANIFEST_NAME) == 0 ? trial->stored.exists
                                             : manifest_find(&trial->stored, name) != NULL) &&
           folder_holds(trial->folder, path);
}

static Title title_of(const Trial *trial) {
    return (Title){.is_ours = is_listed, .context = trial};
}

static bool is_named_like_a_frame(const char *name) {
    const char *rest = name + strspn(name, "0123456789.");
    return rest > name + 1 && (strcmp(rest, "png") == 0 || strcmp(rest, "s.png") == 0);
}

bool store_check_folder(const Trial *trial, Error *error) {
    if (trial->owner) {
        return error_set(error, ERROR_INPUT,
                         "'%s' holds the goldens of '%s', which still exists; rename one of the "
                         "scenes, choose another --golden folder, or delete those goldens",
                         trial->folder, trial->owner);
    }
    if (trial->drawn.records.count > MANIFEST_MOST_RECORDS) {
        return error_set(error, ERROR_INPUT,
                         "%zu goldens are past the limit of 50,000 for a scene; choose some with "
                         "--at or --frames",
                         trial->drawn.records.count);
    }
    Listing held = {0};
    bool fine = trial->stored.exists || !folder_exists(trial->folder) ||
                folder_list(trial->folder, ".png", false, &held, error);
    for (size_t i = 0; i < held.names.count && fine; i++) {
        fine = is_named_like_a_frame(held.names.items[i]) ||
               store_refuse(trial, held.names.items[i], error);
    }
    listing_free(&held);
    return fine;
}

bool store_is_guarded(const Trial *trial, const char *name) {
    char *path = folder_join(trial->folder, name);
    const bool guarded = access(path, F_OK) == 0 && !ownership_may_remove(path, title_of(trial));
    mem_free(path);
    return guarded;
}

static bool claim(const Trial *trial, const char *name, Error *error) {
    char *path = folder_join(trial->folder, name);
    const bool claimed = ownership_claim(path, title_of(trial), error);
    mem_free(path);
    return claimed;
}

bool store_refuse(const Trial *trial, const char *name, Error *error) {
    char *path = folder_join(trial->folder, name);
    // The claim tells what is wrong with one that is listed, such as that it is read-only.
    if (!manifest_find(&trial->stored, name) || claim(trial, name, error)) {
        error_set(error, ERROR_INPUT,
                  "'%s' is not a golden that pourtrait stored; move it, or choose another --golden "
                  "folder",
                  path);
    }
    mem_free(path);
    return false;
}

static bool announce(const Trial *trial, Error *error) {
    const Manifest *stored = &trial->stored;
    Manifest both = stored->exists && !stored->damaged ? *stored : trial->drawn;
    memset(&both.records, 0, sizeof both.records);
    for (size_t i = 0; i < stored->records.count; i++) {
        // Each side of a merge conflict may list it.
        if (i == 0 ||
            strcmp(stored->records.items[i - 1].name, stored->records.items[i].name) != 0) {
            ARRAY_PUSH(&both.records, stored->records.items[i]);
        }
    }
    const size_t before = both.records.count;
    for (size_t i = 0; i < trial->drawn.records.count; i++) {
        const char *name = trial->drawn.records.items[i].name;
        if (!manifest_find(stored, name)) {
            ARRAY_PUSH(&both.records, (Record){.name = name});
        }
    }
    const bool written =
        both.records.count == before || manifest_write(trial->folder, &both, error);
    ARRAY_FREE(&both.records);
    return written;
}

bool store_begin(const Trial *trial, Error *error) {
    bool claimed = claim(trial, MANIFEST_NAME, error);
    for (size_t i = 0; i < trial->drawn.records.count && claimed; i++) {
        const char *name = trial->drawn.records.items[i].name;
        claimed = store_is_guarded(trial, name) || claim(trial, name, error);
    }
    return claimed && announce(trial, error);
}

static bool remove_file(const Trial *trial, const char *name, Error *error) {
    char *path = folder_join(trial->folder, name);
    const bool removed = ownership_remove(path, title_of(trial), error);
    mem_free(path);
    return removed;
}

static bool remove_stale(const Trial *trial, Changes *changes, Case *test, Error *error) {
    Listing stale = {0};
    bool done = trial_list_stale(trial, &stale, test, error);
    for (size_t i = 0; i < stale.names.count && done; i++) {
        const char *name = stale.names.items[i];
        if (store_is_guarded(trial, name)) {
            text_format(&test->notes,
                        "%s: %s is left alone: it is read-only, a link, or read by a scene\n",
                        test->name, name);
        } else {
            done = remove_file(trial, name, error);
            changes->removed += done;
        }
    }
    listing_free(&stale);
    return done;
}

bool store_finish(Trial *trial, Changes *changes, Case *test, Error *error) {
    trial->remembered.count = 0;
    trial->stored.exists = true; // since store_begin(), so a file that it did not list is not stale
    // Stale goldens go first: once the manifest forgets them, they are no longer ours to remove.
    return remove_stale(trial, changes, test, error) &&
           manifest_write(trial->folder, &trial->drawn, error);
}

bool store_remove_all(const Trial *trial, Changes *changes, Case *test, Error *error) {
    const bool done =
        remove_stale(trial, changes, test, error) && remove_file(trial, MANIFEST_NAME, error);
    rmdir(trial->folder); // unless something else is in it
    return done;
}
