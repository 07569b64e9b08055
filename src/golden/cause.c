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

static Firsts find_firsts(const Trial *trial, const Case *test) {
    Firsts firsts = {NOWHERE, NOWHERE, NOWHERE, NOWHERE, NOWHERE, false};
    for (size_t i = trial->drawn.records.count; i-- > 0;) {
        const Record *now = &trial->drawn.records.items[i];
        const Record *then = manifest_find(&trial->stored, now->name);
        const Verdict *verdict = &test->verdicts.items[i];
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

static bool part_differs(const Trial *trial, size_t part) {
    const char *then = trial->stored.versions[part], *now = trial->drawn.versions[part];
    return then && now && strcmp(then, now) != 0;
}

// Another version may hash the same scene and state differently, so only equal hashes tell much.
static bool is_other_version(const Trial *trial) {
    return part_differs(trial, 0);
}

static void append_first(const Trial *trial, Case *test, const char *what, size_t index,
                         const char *rest) {
    const Moment moment = trial->job->moments.items[index];
    text_format(&test->notes, "%s: the %s changed, first %s frame %" PRId64 " (%.6g s)%s\n",
                test->name, what, moment.between ? "just after" : "at", moment.number,
                moment.video_time, rest);
}

static void append_change(const Trial *trial, Case *test, Firsts firsts) {
    if (is_other_version(trial) && firsts.moved == 0) {
        append_first(trial, test, "picture", firsts.changed, "");
        return;
    }
    if (firsts.redrawn < firsts.moved) {
        append_first(trial, test, "drawing", firsts.redrawn,
                     firsts.moved != NOWHERE   ? ""
                     : !firsts.recolored       ? "; the state hashes are the same"
                     : is_other_version(trial) ? "; all moves as before"
                                               : "; all moves as before, but the state hash "
                                                 "differs, as it does with a liquid's colour");
    }
    if (firsts.moved != NOWHERE) {
        append_first(trial, test, "simulation", firsts.moved, "");
    }
}

static void append_scene(const Trial *trial, Case *test) {
    const Manifest *then = &trial->stored, *now = &trial->drawn;
    const char *options = then->options ? then->options : "";
    const bool same = then->scene_hash == now->scene_hash;
    if (trial->owner) {
        text_format(&test->notes, "%s: the goldens are those of another scene, '%s'\n", test->name,
                    trial->owner);
    } else if (strcmp(options, now->options) != 0) {
        text_format(&test->notes, "%s: the goldens were stored with %s, and this run has %s\n",
                    test->name, options[0] ? options : "no options",
                    now->options[0] ? now->options : "none");
    } else if (same || !is_other_version(trial)) {
        text_format(&test->notes, "%s: the scene %s since the goldens were stored\n", test->name,
                    same ? "has not been edited" : "has been edited");
    } else {
        text_format(&test->notes,
                    "%s: another version's hash cannot tell whether the scene is the same\n",
                    test->name);
    }
}

static void append_fonts(const Trial *trial, Case *test) {
    const Manifest *then = &trial->stored, *now = &trial->drawn;
    if (then->fonts_hash == now->fonts_hash) {
        return;
    }
    const char *before = then->fonts ? then->fonts : "none",
               *after = now->fonts ? now->fonts : "none";
    if (!trial->stored.exists || (then->fonts_hash == 0 && is_other_version(trial))) {
        text_format(&test->notes,
                    "%s: it draws with the machine's fonts (%s), and the goldens do not say which "
                    "they had\n",
                    test->name, after);
    } else if (strcmp(before, after) == 0) {
        text_format(&test->notes, "%s: the machine's fonts changed, though not in name: %s\n",
                    test->name, after);
    } else {
        text_format(&test->notes,
                    "%s: the machine's fonts changed: the goldens were drawn with %s, and this run "
                    "with %s\n",
                    test->name, before, after);
    }
}

static void append_versions(const Trial *trial, Case *test) {
    for (size_t i = 0; i < BUILD_PART_COUNT; i++) {
        if (part_differs(trial, i)) {
            text_format(
                &test->notes, "%s: the goldens are from %s %s, and this is %s%s\n", test->name,
                BUILD_PARTS[i], trial->stored.versions[i], trial->drawn.versions[i],
                i == 0 ? "; the change may come from this version, and then --update accepts it"
                       : "");
        }
    }
}

static void append_allowance(const Trial *trial, Case *test) {
    const GoldenSettings *own = &trial->job->scene->golden;
    const Tolerance tolerance = trial->judge->tolerance;
    if (own->tolerance > 0 || own->max_pixels > 0 || own->ignored.count > 0) {
        text_format(&test->notes,
                    "%s: compared with tolerance: %d, max_pixels: %d, ignored regions: %zu\n",
                    test->name, tolerance.levels, tolerance.pixels, tolerance.ignored_count);
    }
}

void cause_explain(const Trial *trial, Case *test) {
    if (!folder_exists(trial->folder)) {
        text_format(&test->notes, "%s: there are no goldens in '%s'; --update stores them\n",
                    test->name, trial->folder);
        return;
    }
    const Firsts firsts = find_firsts(trial, test);
    const bool failed = case_failures(test) > 0, changed = firsts.changed != NOWHERE;
    if (changed) {
        append_change(trial, test, firsts);
    } else if (firsts.drifted != NOWHERE) {
        append_first(
            trial, test, "state hash", firsts.drifted,
            trial->checks_state ? "" : ", but the picture passes; --state makes this a failure");
    }
    if (firsts.edited != NOWHERE) {
        text_format(
            &test->notes,
            "%s: %s was altered after it was stored; its simulation and its drawing are the same\n",
            test->name, trial->drawn.records.items[firsts.edited].name);
    }
    if (changed || firsts.drifted != NOWHERE) {
        append_scene(trial, test);
    }
    if (failed || trial->stored.fonts_hash != 0) {
        append_fonts(trial, test);
    }
    if (changed || firsts.drifted != NOWHERE || (failed && firsts.edited == NOWHERE)) {
        append_versions(trial, test);
    }
    if (failed) {
        append_allowance(trial, test);
    }
}
