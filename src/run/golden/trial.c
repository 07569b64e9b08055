#include "run/golden/trial.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/hash.h"
#include "compare/straight.h"
#include "keys/names.h"
#include "run/golden/cause.h"
#include "run/render.h"
#include "sink/frames.h"
#include "sink/png.h"

typedef struct Examiner {
    Sink sink;
    Trial *trial;
    Case *test;
    bool update;
} Examiner;

static void judge_golden(Exhibit *golden, const Picture *actual, Tolerance tolerance,
                         Verdict *verdict) {
    Error error;
    if (access(golden->path, F_OK) != 0) {
        verdict_fail(verdict, VERDICT_MISSING, "the golden is missing");
    } else if (!straight_read(golden->path, &golden->pixels, &error)) {
        verdict_fail(verdict, VERDICT_UNREADABLE, "%s", error.message);
    } else {
        verdict_reach(verdict, &golden->pixels, actual, tolerance);
    }
}

// Each moment has a record and a verdict of its own, so threads share nothing.
static bool examine(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    (void)prepared;
    const Examiner *examiner = (const Examiner *)sink;
    const Trial *trial = examiner->trial;
    Record *record = &trial->drawn.records.items[input->index];
    Verdict *verdict = &examiner->test->verdicts.items[input->index];
    char *path = folder_join(trial->folder, record->name);
    Exhibit golden = {.path = path};
    Exhibit actual = {.drawn = input->picture, .pixels = straight_copy(input->picture)};
    const size_t pixels = (size_t)actual.pixels.width * (size_t)actual.pixels.height;
    record->state = input->frame->hash;
    record->motion = frame_motion(input->frame);
    record->pixels =
        hash_bytes((uint64_t)actual.pixels.width, actual.pixels.pixels, pixels * sizeof(uint32_t));
    judge_golden(&golden, &actual.pixels, trial->judge->tolerance, verdict);
    const bool done = examiner->update
                          ? verdict->kind == VERDICT_EQUAL || png_save(input->picture, path, error)
                          : judge_keep(trial->judge, &golden, &actual, verdict, error);
    picture_free(&golden.pixels);
    picture_free(&actual.pixels);
    mem_free(path);
    return done;
}

static const char *golden_name(Arena *arena, Moment moment) {
    char *path = frames_path("%04d.png", moment);
    const char *name = arena_format(arena, "%s", path);
    mem_free(path);
    return name;
}

static bool draw_all(Trial *trial, Case *test, bool update, Error *error) {
    static const SinkMethods METHODS = {.prepare = examine};
    const Moments *moments = &trial->job->moments;
    for (size_t i = 0; i < moments->count; i++) {
        const char *name = golden_name(&trial->drawn.arena, moments->items[i]);
        ARRAY_PUSH(&trial->drawn.records, (Record){.name = name});
        ARRAY_PUSH(&test->verdicts, (Verdict){.name = folder_join(test->name, name)});
    }
    Examiner examiner = {{.methods = &METHODS}, trial, test, update};
    Sink *sink = &examiner.sink;
    return pipeline_run(trial->job, &sink, 1, error);
}

// The folder's PNG files that are for none of these moments.
static bool list_stale(const char *folder, const Moments *first, const Moments *second,
                       Listing *stale, Error *error) {
    if (folder_exists(folder) && !folder_list(folder, ".png", false, stale, error)) {
        return false;
    }
    NameIndex wanted = {0};
    for (size_t i = 0; i < first->count + second->count; i++) {
        const Moment moment = i < first->count ? first->items[i] : second->items[i - first->count];
        names_put(&wanted, golden_name(&stale->arena, moment), 0);
    }
    size_t kept = 0;
    for (size_t i = 0; i < stale->names.count; i++) {
        size_t unused = 0;
        if (!names_find(&wanted, stale->names.items[i], &unused)) {
            stale->names.items[kept++] = stale->names.items[i];
        }
    }
    stale->names.count = kept;
    names_free(&wanted);
    return true;
}

static bool fail_stale(const Judge *judge, const char *folder, const Listing *stale, Case *test,
                       Error *error) {
    bool done = true;
    for (size_t i = 0; i < stale->names.count && done; i++) {
        char *path = folder_join(folder, stale->names.items[i]);
        Exhibit golden = {.path = path};
        Error unreadable;
        straight_read(path, &golden.pixels, &unreadable);
        Verdict verdict = {.name = folder_join(test->name, stale->names.items[i])};
        verdict_fail(&verdict, VERDICT_STALE, "the golden is stale: no such frame is drawn");
        done = judge_keep(judge, &golden, &(Exhibit){0}, &verdict, error);
        ARRAY_PUSH(&test->verdicts, verdict);
        picture_free(&golden.pixels);
        mem_free(path);
    }
    return done;
}

static bool remove_file(const char *folder, const char *name, Error *error) {
    char *path = folder_join(folder, name);
    const bool removed =
        unlink(path) == 0 ||
        error_set(error, ERROR_SYSTEM, "cannot remove '%s': %s", path, strerror(errno));
    mem_free(path);
    return removed;
}

static bool remove_stale(const char *folder, const Listing *stale, Changes *changes, Error *error) {
    for (size_t i = 0; i < stale->names.count; i++, changes->removed++) {
        if (!remove_file(folder, stale->names.items[i], error)) {
            return false;
        }
    }
    return true;
}

bool trial_check(Trial *trial, Case *test, Error *error) {
    Listing stale = {0};
    const bool done =
        list_stale(trial->folder, &trial->job->moments, &trial->remembered, &stale, error) &&
        draw_all(trial, test, false, error) &&
        fail_stale(trial->judge, trial->folder, &stale, test, error);
    if (done && case_failures(test) > 0) {
        cause_explain(trial, test);
    }
    listing_free(&stale);
    return done &&
           (test->verdicts.count > 0 ||
            error_set(error, ERROR_INPUT, "there is nothing to compare in '%s'", trial->folder));
}

static bool is_named_like_a_frame(const char *name) {
    const char *rest = name + strspn(name, "0123456789.");
    return rest > name + 1 && (strcmp(rest, "png") == 0 || strcmp(rest, "s.png") == 0);
}

// An update writes over pictures and removes them, so the folder must hold nothing else of value.
static bool check_ownership(const Trial *trial, Error *error) {
    Listing held = {0};
    bool owned = list_stale(trial->folder, &(Moments){0}, &(Moments){0}, &held, error);
    for (size_t i = 0; i < held.names.count && owned; i++) {
        char *path = folder_join(trial->folder, held.names.items[i]);
        owned =
            render_spares_inputs(trial->job->scene, path, error) &&
            (trial->stored.exists || is_named_like_a_frame(held.names.items[i]) ||
             error_set(error, ERROR_INPUT,
                       "'%s' is not a golden; move it, or choose another --golden folder", path));
        mem_free(path);
    }
    listing_free(&held);
    return owned;
}

bool trial_update(Trial *trial, Changes *changes, Error *error) {
    if (trial->job->moments.count > MANIFEST_MOST_RECORDS) {
        return error_set(error, ERROR_INPUT,
                         "%zu goldens are past the limit of 50,000 for a scene; choose some with "
                         "--at or --frames",
                         trial->job->moments.count);
    }
    Listing stale = {0};
    Case test = {.name = mem_format("%s", trial->folder)};
    const bool done =
        check_ownership(trial, error) &&
        list_stale(trial->folder, &trial->job->moments, &(Moments){0}, &stale, error) &&
        draw_all(trial, &test, true, error) &&
        manifest_write(trial->folder, &trial->drawn, error) &&
        remove_stale(trial->folder, &stale, changes, error);
    for (size_t i = 0; i < test.verdicts.count && done; i++) {
        const bool equal = test.verdicts.items[i].kind == VERDICT_EQUAL;
        changes->unchanged += equal;
        changes->stored += !equal;
    }
    case_free(&test);
    listing_free(&stale);
    return done;
}

bool trial_check_orphan(const Judge *judge, const char *folder, Case *test, Error *error) {
    Listing stale = {0};
    const bool done = folder_list(folder, ".png", false, &stale, error) &&
                      fail_stale(judge, folder, &stale, test, error);
    if (stale.names.count > 0) {
        text_format(&test->notes, "%s: its scene is gone; --update removes its goldens\n",
                    test->name);
    }
    listing_free(&stale);
    return done;
}

bool trial_remove_orphan(const char *folder, Changes *changes, Error *error) {
    Listing stale = {0};
    const bool done = folder_list(folder, ".png", false, &stale, error) &&
                      remove_stale(folder, &stale, changes, error) &&
                      remove_file(folder, MANIFEST_NAME, error);
    rmdir(folder); // unless something else is in it
    listing_free(&stale);
    return done;
}
