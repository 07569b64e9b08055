#include "run/golden/cause.h"

#include <inttypes.h>
#include <string.h>

#include "base/folder.h"

#define NOWHERE SIZE_MAX

// The first moment of each kind.
typedef struct Firsts {
    size_t moved;   // the simulation differs
    size_t redrawn; // it does not, but the picture fails
    size_t edited;  // the picture is the one that was stored, but the golden is not
    bool recolored; // the state differs where the motion does not
} Firsts;

static Firsts find_firsts(const Trial *trial, const Case *test) {
    Firsts firsts = {NOWHERE, NOWHERE, NOWHERE, false};
    for (size_t i = trial->drawn.records.count; i-- > 0;) {
        const Record *now = &trial->drawn.records.items[i];
        const Record *then = manifest_find(&trial->stored, now->name);
        const VerdictKind kind = test->verdicts.items[i].kind;
        const bool differs = kind == VERDICT_CHANGED || kind == VERDICT_RESIZED;
        if (!then) {
            continue;
        }
        if (differs && now->pixels == then->pixels) {
            firsts.edited = i;
        } else if (now->motion != then->motion) {
            firsts.moved = i;
        } else if (differs) {
            firsts.redrawn = i;
            firsts.recolored = now->state != then->state;
        }
    }
    return firsts;
}

static void append_first(const Trial *trial, Case *test, const char *what, size_t index) {
    const Moment moment = trial->job->moments.items[index];
    text_format(&test->notes, "%s: the %s changed, first ", test->name, what);
    text_format(&test->notes, "%s frame %" PRId64 " (%.6g s)", moment.between ? "just after" : "at",
                moment.number, moment.video_time);
}

static void append_circumstances(const Trial *trial, Case *test) {
    const Manifest *then = &trial->stored, *now = &trial->drawn;
    const char *options = then->options ? then->options : "";
    if (strcmp(options, now->options) != 0) {
        text_format(&test->notes, "%s: the goldens were stored with %s, and this run has %s\n",
                    test->name, options[0] ? options : "no options",
                    now->options[0] ? now->options : "none");
    } else {
        text_format(&test->notes, "%s: the scene %s since the goldens were stored\n", test->name,
                    then->scene_hash == now->scene_hash ? "has not been edited"
                                                        : "has been edited");
    }
    for (size_t i = 0; i < PROGRAM_PART_COUNT; i++) {
        if (then->versions[i] && now->versions[i] &&
            strcmp(then->versions[i], now->versions[i]) != 0) {
            text_format(&test->notes, "%s: the goldens are from %s %s, and this is %s\n",
                        test->name, PROGRAM_PARTS[i], then->versions[i], now->versions[i]);
        }
    }
}

void cause_explain(const Trial *trial, Case *test) {
    if (!folder_exists(trial->folder)) {
        text_format(&test->notes, "%s: there are no goldens in '%s'; --update stores them\n",
                    test->name, trial->folder);
    }
    const Firsts firsts = find_firsts(trial, test);
    if (firsts.redrawn < firsts.moved) {
        append_first(trial, test, "drawing", firsts.redrawn);
        text_format(&test->notes, "%s\n",
                    firsts.moved != NOWHERE ? ""
                    : firsts.recolored ? "; all moves as before, but the state hash differs, as it "
                                         "does with a liquid's colour"
                                       : "; the state hashes are the same");
    }
    if (firsts.moved != NOWHERE) {
        append_first(trial, test, "simulation", firsts.moved);
        text_format(&test->notes, "\n");
    }
    if (firsts.edited != NOWHERE) {
        text_format(
            &test->notes,
            "%s: %s was altered after it was stored; its simulation and its drawing are the same\n",
            test->name, trial->drawn.records.items[firsts.edited].name);
    }
    if (firsts.moved != NOWHERE || firsts.redrawn != NOWHERE) {
        append_circumstances(trial, test);
    }
}
