#include "golden/cause.h"

#include <inttypes.h>
#include <string.h>

#define NOWHERE SIZE_MAX

// The first moment of each kind.
typedef struct Firsts {
    size_t changed; // the picture fails, and is not the one that was stored
    size_t moved;   // the simulation differs
    size_t redrawn; // it does not, but the picture fails
    size_t edited;  // the picture is the one that was stored, but the golden is not
    size_t drifted; // the picture passes, but the state differs
    bool recolored; // at `redrawn`, the state differs where the motion does not
} Firsts;

static Firsts find_firsts(const GoldenSet *set) {
    Firsts firsts = {NOWHERE, NOWHERE, NOWHERE, NOWHERE, NOWHERE, false};
    for (size_t i = set->drawn.records.count; i-- > 0;) {
        const GoldenRecord *now = &set->drawn.records.items[i];
        const GoldenRecord *then = manifest_find(&set->stored, now->name);
        const Verdict *verdict = &set->test->verdicts.items[i];
        const bool differs = verdict->kind == VERDICT_CHANGED || verdict->kind == VERDICT_RESIZED ||
                             verdict->kind == VERDICT_ALTERED;
        if (!then || then->state == 0) {
            continue;
        }
        if (differs && now->pixels == then->pixels) {
            firsts.edited = i;
            continue;
        }
        if (differs) {
            firsts.changed = i;
        } else if (now->state != then->state &&
                   (!verdict_failed(verdict) || verdict->kind == VERDICT_STATE)) {
            firsts.drifted = i;
        }
        if (now->motion != then->motion) {
            firsts.moved = i;
        } else if (differs) {
            firsts.redrawn = i;
            firsts.recolored = now->state != then->state;
        }
    }
    return firsts;
}

static bool part_differs(const GoldenSet *set, size_t part) {
    const char *then = set->stored.versions[part], *now = set->drawn.versions[part];
    return then && now && strcmp(then, now) != 0;
}

// Another version may hash the same scene and state differently, so only equal hashes tell much.
static bool is_other_version(const GoldenSet *set) {
    return part_differs(set, 0);
}

static void append_first(const GoldenSet *set, const char *what, size_t index, const char *rest) {
    const Moment moment = set->job->moments.items[index];
    text_format(&set->test->notes, "%s: the %s changed, first %s frame %" PRId64 " (%.6g s)%s\n",
                set->test->name, what, moment.between ? "just after" : "at", moment.number,
                moment.video_time, rest);
}

static void append_change(const GoldenSet *set, Firsts firsts) {
    if (is_other_version(set) && firsts.moved == 0) {
        append_first(set, "picture", firsts.changed, "");
        return;
    }
    if (firsts.redrawn < firsts.moved) {
        append_first(set, "drawing", firsts.redrawn,
                     firsts.moved != NOWHERE ? ""
                     : !firsts.recolored     ? "; the state hashes are the same"
                     : is_other_version(set) ? "; all moves as before"
                                             : "; all moves as before, but the state hash "
                                               "differs, as it does with a liquid's colour");
    }
    if (firsts.moved != NOWHERE) {
        append_first(set, "simulation", firsts.moved, "");
    }
}

static void append_scene(const GoldenSet *set) {
    const Manifest *then = &set->stored, *now = &set->drawn;
    const bool same = then->scene_hash == now->scene_hash;
    if (set->owner) {
        case_note(set->test, "the goldens are those of another scene, '%s'", set->owner);
    } else if (!manifest_same_options(then, now)) {
        case_note(set->test, "the goldens were stored with %s, and this run has %s",
                  then->options ? then->options : "no options",
                  now->options ? now->options : "none");
    } else if (same || !is_other_version(set)) {
        case_note(set->test, "the scene %s since the goldens were stored",
                  same ? "has not been edited" : "has been edited");
    } else {
        case_note(set->test, "another version's hash cannot tell whether the scene is the same");
    }
}

static void append_fonts(const GoldenSet *set) {
    const Manifest *then = &set->stored, *now = &set->drawn;
    if (then->fonts_hash == now->fonts_hash) {
        return;
    }
    const char *before = then->fonts ? then->fonts : "none",
               *after = now->fonts ? now->fonts : "none";
    if (!set->stored.exists || (then->fonts_hash == 0 && is_other_version(set))) {
        case_note(set->test,
                  "it draws with the machine's fonts (%s), and the goldens do not say which "
                  "they had",
                  after);
    } else if (strcmp(before, after) == 0) {
        case_note(set->test, "the machine's fonts changed, though not in name: %s", after);
    } else {
        case_note(set->test,
                  "the machine's fonts changed: the goldens were drawn with %s, and this run "
                  "with %s",
                  before, after);
    }
}

static void append_versions(const GoldenSet *set) {
    for (size_t i = 0; i < BUILD_PART_COUNT; i++) {
        if (part_differs(set, i)) {
            case_note(set->test, "the goldens are from %s %s, and this is %s%s", BUILD_PARTS[i],
                      set->stored.versions[i], set->drawn.versions[i],
                      i == 0
                          ? "; the change may come from this version, and then --update accepts it"
                          : "");
        }
    }
}

static void append_allowance(const GoldenSet *set) {
    const GoldenSettings *own = &set->job->scene->golden;
    const Tolerance tolerance = set->options.tolerance;
    if (own->tolerance > 0 || own->max_pixels > 0 || own->ignored.count > 0) {
        case_note(set->test, "compared with tolerance: %d, max_pixels: %d, ignored regions: %zu",
                  tolerance.levels, tolerance.pixels, tolerance.ignored_count);
    }
}

void cause_explain(const GoldenSet *set) {
    if (!folder_exists(set->folder)) {
        case_note(set->test, "there are no goldens in '%s'; --update stores them", set->folder);
        return;
    }
    const Firsts firsts = find_firsts(set);
    const bool failed = case_failures(set->test) > 0, changed = firsts.changed != NOWHERE;
    if (changed) {
        append_change(set, firsts);
    } else if (firsts.drifted != NOWHERE) {
        append_first(set, "state hash", firsts.drifted,
                     set->checks_state ? ""
                                       : ", but the picture passes; --state makes this a failure");
    }
    if (firsts.edited != NOWHERE) {
        case_note(set->test,
                  "%s was altered after it was stored; its simulation and its drawing are the same",
                  set->drawn.records.items[firsts.edited].name);
    }
    if (changed || firsts.drifted != NOWHERE) {
        append_scene(set);
    }
    if (failed || set->stored.fonts_hash != 0) {
        append_fonts(set);
    }
    if (changed || firsts.drifted != NOWHERE || (failed && firsts.edited == NOWHERE)) {
        append_versions(set);
    }
    if (failed) {
        append_allowance(set);
    }
}
