#include "golden/approval.h"

#include <string.h>
#include <sys/stat.h>

#include "base/ownership.h"
#include "golden/compare/straight.h"
#include "golden/report/failure_pictures.h"
#include "sink/png.h"

static bool is_record(const char *path, const void *context) {
    (void)context;
    Manifest record;
    Error unreadable;
    const bool ours =
        manifest_read_file(path, &record, &unreadable) ? record.failed != NULL : record.damaged;
    manifest_free(&record);
    return ours;
}

const Title APPROVAL_TITLE = {.is_ours = is_record};

static char *record_path(const Judge *judge, const char *name) {
    return mem_format("%s/%s" APPROVAL_ENDING, judge->pictures, name);
}

bool approval_check(const Judge *judge, const char *name, Error *error) {
    char *path = record_path(judge, name);
    struct stat status;
    const bool clear = judge->unasked || lstat(path, &status) != 0 ||
                       ownership_may_remove(path, APPROVAL_TITLE) ||
                       ownership_claim(path, (Title){0}, error);
    mem_free(path);
    return clear;
}

bool approval_withdraw(const Judge *judge, const char *name, Error *error) {
    char *path = record_path(judge, name);
    Error overlooked;
    const bool removed =
        ownership_remove(path, APPROVAL_TITLE, judge->unasked ? &overlooked : error);
    mem_free(path);
    return removed || judge->unasked;
}

bool approval_withdraw_all(const char *folder, Error *error) {
    Listing listing = {0};
    folder_list(folder, APPROVAL_ENDING, true, &listing, &(Error){0});
    bool done = true;
    for (size_t i = 0; i < listing.names.count && done; i++) {
        const char *path = arena_format(&listing.arena, "%s/%s", folder, listing.names.items[i]);
        done = ownership_remove(path, APPROVAL_TITLE, error);
    }
    listing_free(&listing);
    return done;
}

bool approval_offer(const Trial *trial, const char *name, Error *error) {
    Arena arena = {0};
    Manifest record = trial->drawn;
    record.failed = manifest_path(&arena, name);
    record.against = manifest_digest(&trial->stored);
    char *path = record_path(trial->judge, name);
    Error overlooked;
    Error *failure = trial->judge->unasked ? &overlooked : error;
    const bool written = ownership_claim(path, APPROVAL_TITLE, failure) &&
                         manifest_write_file(path, &record, failure);
    mem_free(path);
    arena_free(&arena);
    return written || trial->judge->unasked;
}

bool approval_gather(Offers *offers, const char *folder, Error *error) {
    Listing listing = {0};
    bool fine = folder_list(folder, APPROVAL_ENDING, true, &listing, error);
    for (size_t i = 0; i < listing.names.count && fine; i++) {
        char *path = folder_join(folder, listing.names.items[i]);
        Manifest record;
        fine =
            (manifest_read_file(path, &record, error) && record.failed) ||
            error_set(error, ERROR_INPUT,
                      "'%s' is damaged, or is no record of a failed run of this pourtrait", path);
        if (fine) {
            ARRAY_PUSH(&offers->all, (Offer){manifest_path_decoded(&offers->arena, record.failed),
                                             arena_format(&offers->arena, "%s", path)});
        }
        manifest_free(&record);
        mem_free(path);
    }
    listing_free(&listing);
    return fine;
}

bool approval_is_offered(const Offers *offers, const char *name) {
    for (size_t i = 0; i < offers->all.count; i++) {
        if (strcmp(offers->all.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_same_frames(const Manifest *record, const Manifest *wanted) {
    bool same = record->records.count == wanted->records.count;
    for (size_t i = 0; i < wanted->records.count && same; i++) {
        same = manifest_find(record, wanted->records.items[i].name) != NULL;
    }
    return same;
}

// Why the record is not of this scene and these goldens as they are now, or NULL.
static const char *objection(const Trial *trial, const Manifest *record, Arena *arena) {
    const Manifest *now = &trial->drawn;
    const char *version = record->versions[0] ? record->versions[0] : "unknown";
    const char *options = record->options ? record->options : "";
    const uint64_t goldens = manifest_digest(&trial->stored);
    if (strcmp(version, now->versions[0]) != 0) {
        return arena_format(arena, "it is from pourtrait %s, and this is %s", version,
                            now->versions[0]);
    }
    if (strcmp(options, now->options) != 0) {
        return arena_format(arena, "that run had %s, and this one has %s",
                            options[0] ? options : "no options",
                            now->options[0] ? now->options : "none");
    }
    if (record->scene_hash != now->scene_hash) {
        return "it is stale, as the scene or a file that it names is not what that run drew";
    }
    if (goldens != record->against && goldens != manifest_digest(record)) {
        return "it is stale, as the goldens are not those that it was tested against";
    }
    if (!has_same_frames(record, now)) {
        return trial->stored.exists
                   ? "that run tested other frames than the goldens are for; test again without "
                     "--at or --frames"
                   : "that run tested other frames; give the --at or --frames that it had";
    }
    return NULL;
}

// Reads the one record that is not stale, and returns its path.
static const char *choose(const Offers *offers, const Trial *trial, const char *name,
                          Manifest *chosen, Error *error) {
    const char *path = NULL;
    Error refusal = {0};
    bool agreed = true;
    for (size_t i = 0; i < offers->all.count && agreed; i++) {
        const Offer *offer = &offers->all.items[i];
        Manifest record = {0};
        if (strcmp(offer->name, name) == 0 && manifest_read_file(offer->path, &record, &refusal)) {
            const char *reason = objection(trial, &record, &record.arena);
            if (reason) {
                error_set(&refusal, ERROR_INPUT, "cannot approve '%s': %s", offer->path, reason);
            } else if (!path) {
                path = offer->path;
                *chosen = record;
                continue;
            } else if (manifest_digest(&record) != manifest_digest(chosen)) {
                agreed =
                    error_set(&refusal, ERROR_INPUT,
                              "'%s' and '%s' have different pictures; approve one of the two runs",
                              path, offer->path);
            }
        }
        manifest_free(&record);
    }
    if (!path || !agreed) {
        *error = refusal;
        return NULL;
    }
    return path;
}

// Gives each record its hashes, and each golden that must change the picture to take its place.
static bool find_pictures(Trial *trial, const Manifest *record, const char *record_file,
                          const char **pictures, Error *error) {
    Arena *arena = &trial->drawn.arena;
    for (size_t i = 0; i < trial->drawn.records.count; i++) {
        Record *wanted = &trial->drawn.records.items[i];
        const char *name = wanted->name;
        *wanted = *manifest_find(record, name);
        wanted->name = name;
        if (trial_file_shows(arena_format(arena, "%s/%s", trial->folder, name), wanted)) {
            continue;
        }
        char *actual = failure_picture_name(name, VIEW_ACTUAL);
        pictures[i] =
            arena_format(arena, "%.*s/%s", (int32_t)(strlen(record_file) - strlen(APPROVAL_ENDING)),
                         record_file, actual);
        mem_free(actual);
        if (!trial_file_shows(pictures[i], wanted)) {
            return error_set(
                error, ERROR_INPUT,
                "cannot approve '%s': it is missing, or is not the picture that the run drew",
                pictures[i]);
        }
        if (store_is_guarded(trial, name)) {
            return store_refuse(trial, name, error);
        }
    }
    return true;
}

// A failure's picture was encoded for speed. This gives the bytes that an update would store.
static bool encode_again(const char *from, const char *to, Error *error) {
    Picture picture = {0};
    const bool read = straight_read(from, &picture, error);
    for (size_t i = 0; read && i < (size_t)picture.width * (size_t)picture.height; i++) {
        picture.pixels[i] = pixel_premultiply(picture.pixels[i]);
    }
    const bool saved = read && picture_save_png(&picture, to, error);
    picture_free(&picture);
    return saved;
}

static bool store_pictures(const Trial *trial, const char *const *pictures, Changes *changes,
                           Error *error) {
    bool done = true;
    for (size_t i = 0; i < trial->drawn.records.count && done; i++) {
        char *path = folder_join(trial->folder, trial->drawn.records.items[i].name);
        done = !pictures[i] || encode_again(pictures[i], path, error);
        changes->stored += done && pictures[i];
        changes->unchanged += !pictures[i];
        mem_free(path);
    }
    return done;
}

bool approval_accept(const Offers *offers, Trial *trial, Changes *changes, Case *test,
                     Error *error) {
    Manifest record = {0};
    Manifest *drawn = &trial->drawn;
    const char *path = choose(offers, trial, test->name, &record, error);
    // The pictures are the work of that machine's libraries and fonts.
    memcpy(drawn->versions, record.versions, sizeof drawn->versions);
    drawn->fonts = record.fonts;
    drawn->fonts_hash = record.fonts_hash;
    const char **pictures = arena_alloc(&drawn->arena, drawn->records.count, sizeof(char *));
    const bool done = path && store_check_folder(trial, error) &&
                      find_pictures(trial, &record, path, pictures, error) &&
                      store_begin(trial, error) &&
                      store_pictures(trial, pictures, changes, error) &&
                      store_finish(trial, changes, test, error);
    manifest_free(&record);
    return done;
}

void approval_free(Offers *offers) {
    ARRAY_FREE(&offers->all);
    arena_free(&offers->arena);
}
