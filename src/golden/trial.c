#include "golden/trial.h"

#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "golden/cause.h"
#include "golden/compare/straight.h"
#include "keys/names.h"
#include "sink/frames.h"

typedef struct Examiner {
    Sink sink;
    Trial *trial;
    Case *test;
} Examiner;

const char *trial_golden_name(Arena *arena, Moment moment) {
    char *path = frames_path("%04d.png", moment);
    const char *name = arena_format(arena, "%s", path);
    mem_free(path);
    return name;
}

void trial_name_records(Trial *trial) {
    const Moments *moments = &trial->job->moments;
    for (size_t i = 0; i < moments->count; i++) {
        ARRAY_PUSH(&trial->drawn.records,
                   (Record){.name = trial_golden_name(&trial->drawn.arena, moments->items[i])});
    }
}

static uint64_t pixels_hash(const Picture *straight) {
    const size_t pixels = (size_t)straight->width * (size_t)straight->height;
    return hash_bytes((uint64_t)straight->width, straight->pixels, pixels * sizeof(uint32_t));
}

Picture trial_record(Record *record, const SinkInput *input) {
    const Picture straight = straight_copy(input->picture);
    record->state = input->frame->hash;
    record->motion = frame_motion(input->frame);
    record->pixels = pixels_hash(&straight);
    return straight;
}

bool trial_file_shows(const char *path, const Record *record) {
    Picture picture = {0};
    Error unreadable;
    const bool shows =
        straight_read(path, &picture, &unreadable) && pixels_hash(&picture) == record->pixels;
    picture_free(&picture);
    return shows;
}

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

// For a picture that passes. `shown` is the hash of its golden's pixels.
static void judge_hashes(const Trial *trial, const Record *now, uint64_t shown, Verdict *verdict) {
    const Record *then = manifest_find(&trial->stored, now->name);
    if (then && then->pixels != 0 && then->pixels != shown) {
        verdict_fail(
            verdict, VERDICT_ALTERED,
            "the golden was altered after it was stored; restore it, or accept it with --update");
    } else if (trial->checks_state && (!then || then->state == 0)) {
        verdict_fail(verdict, VERDICT_STATE, "no state hash is stored; --update stores it");
    } else if (trial->checks_state && then->state != now->state) {
        verdict_fail(verdict, VERDICT_STATE, "the picture passes, but the state hash differs");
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
    Exhibit actual = {.drawn = input->picture, .pixels = trial_record(record, input)};
    judge_golden(&golden, &actual.pixels, trial->judge->tolerance, verdict);
    if (!verdict_failed(verdict)) {
        const uint64_t shown =
            verdict->kind == VERDICT_EQUAL ? record->pixels : pixels_hash(&golden.pixels);
        judge_hashes(trial, record, shown, verdict);
        if (!verdict_failed(verdict)) {
            record->pixels = shown; // an approval leaves a tolerated golden alone
        }
    }
    const bool done = judge_keep(trial->judge, &golden, &actual, verdict, error);
    picture_free(&golden.pixels);
    picture_free(&actual.pixels);
    mem_free(path);
    return done;
}

static bool draw_all(Trial *trial, Case *test, Error *error) {
    static const SinkMethods METHODS = {.prepare = examine};
    for (size_t i = 0; i < trial->drawn.records.count; i++) {
        ARRAY_PUSH(&test->verdicts,
                   (Verdict){.name = folder_join(test->name, trial->drawn.records.items[i].name)});
    }
    Examiner examiner = {{.methods = &METHODS}, trial, test};
    Sink *sink = &examiner.sink;
    return pipeline_run(trial->job, &sink, 1, error);
}

static void note_strangers(const char *first, size_t count, Case *test) {
    if (count > 0) {
        text_format(&test->notes, "%s: left alone, as " MANIFEST_NAME " does not list %s: %s",
                    test->name, count > 1 ? "them" : "it", first);
        if (count > 1) {
            text_format(&test->notes, " and %zu more", count - 1);
        }
        text_format(&test->notes, "\n");
    }
}

bool trial_list_stale(const Trial *trial, Listing *stale, Case *test, Error *error) {
    if (folder_exists(trial->folder) && !folder_list(trial->folder, ".png", false, stale, error)) {
        return false;
    }
    NameIndex wanted = {0};
    for (size_t i = 0; i < trial->drawn.records.count; i++) {
        names_put(&wanted, trial->drawn.records.items[i].name, 0);
    }
    for (size_t i = 0; i < trial->remembered.count; i++) {
        names_put(&wanted, trial_golden_name(&stale->arena, trial->remembered.items[i]), 0);
    }
    const char *stranger = NULL;
    size_t kept = 0, strangers = 0, unused = 0;
    for (size_t i = 0; i < stale->names.count; i++) {
        const char *name = stale->names.items[i];
        if (names_find(&wanted, name, &unused)) {
            continue;
        }
        if (!trial->stored.exists || manifest_find(&trial->stored, name)) {
            stale->names.items[kept++] = name;
        } else if (strangers++ == 0) {
            stranger = name;
        }
    }
    stale->names.count = kept;
    note_strangers(stranger, strangers, test);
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

bool trial_check(Trial *trial, Case *test, Error *error) {
    const Scene *scene = trial->job->scene;
    if (pixels_all_ignored(trial->judge->tolerance, scene->width, scene->height)) {
        return error_set(error, ERROR_INPUT,
                         "'golden.ignore' covers the whole picture, so nothing would be tested");
    }
    Listing stale = {0};
    const bool done = trial_list_stale(trial, &stale, test, error) &&
                      draw_all(trial, test, error) &&
                      fail_stale(trial->judge, trial->folder, &stale, test, error);
    if (done) {
        cause_explain(trial, test);
    }
    listing_free(&stale);
    return done &&
           (test->verdicts.count > 0 ||
            error_set(error, ERROR_INPUT, "there is nothing to compare in '%s'", trial->folder));
}

bool trial_check_orphan(const Trial *trial, Case *test, Error *error) {
    Listing stale = {0};
    const bool done = trial_list_stale(trial, &stale, test, error) &&
                      fail_stale(trial->judge, trial->folder, &stale, test, error);
    listing_free(&stale);
    return done;
}
