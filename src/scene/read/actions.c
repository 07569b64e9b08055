#include "scene/read/parts.h"

#include <stdlib.h>

#include "scene/pour.h"
#include "scene/read/objects.h"

enum { MOST_ACTIONS = 10000 };

static const double USUAL_PHASES[POUR_PHASES] = {0.25, 0.45, 0.9, 0.6};
static const char *const SIDE_NAMES[] = {"auto", "left", "right"};

typedef struct ActionSpec {
    Pour pour;
    const Node *node, *from, *into;
    size_t number;
    double duration;
    double amount[2];
} ActionSpec;

// Gives a number, and then 1 if it is a share rather than ml.
static bool read_amount(Reader *reader, const Key *key, const Node *node, void *out) {
    double *value = out;
    value[1] = !quantity_read(node->text, &MEASURE_VOLUME, &value[0]);
    if (value[1] != 0 && !quantity_read(node->text, &MEASURE_SHARE, &value[0])) {
        return key_reject(reader, key->name, node, key->type->about);
    }
    return key_check_range(reader, key, node, value[0]);
}

static const KeyType AMOUNT = {"an amount in ml or %", "{\"$ref\": \"#/definitions/quantity\"}",
                               read_amount, 2 * sizeof(double)};

#define PHASE_KEY(word, phase)                                                                     \
    KEY(word, ActionSpec, pour.phases[phase], KEY_NUMBER), .measure = &MEASURE_TIME,               \
                                                           .range = {1e-3, KEY_HUGE, false}

static const Key ACTION_ROWS[] = {
    {KEY("pour", ActionSpec, from, KEY_NAME), .required = true, .about = "The vessel that pours."},
    {KEY("into", ActionSpec, into, KEY_NAME), .required = true,
     .about = "A vessel, a tower's glass, or a tower for its top glass."},
    {KEY("time", ActionSpec, pour.time, KEY_NUMBER), .measure = &MEASURE_TIME,
     .range = RANGE_NOT_NEGATIVE, .otherwise = "when the action before it ends",
     .about = "When it starts."},
    {KEY("amount", ActionSpec, amount, AMOUNT), .range = {0, LIMIT_ML, true},
     .otherwise = "the top layer, as far as there is room",
     .about = "`%` is of the capacity of the vessel that pours."},
    {KEY("side", ActionSpec, pour.side, KEY_CHOICE), .choices = NAME_LIST(SIDE_NAMES),
     .fallback = "auto", .about = "The side of the target on which the vessel hangs."},
    {KEY("in_front", ActionSpec, pour.in_front, KEY_FLAG), .fallback = "false",
     .about = "Carries it in front of whatever is in its way, as games with two rows of tubes do."},
    {KEY("duration", ActionSpec, duration, KEY_NUMBER), .measure = &MEASURE_TIME,
     .range = {4e-3, KEY_HUGE, false}, .otherwise = "the sum of the four phases",
     .about = "Of the whole move. The phases that are not given share what is left of it."},
    {PHASE_KEY("lift", POUR_LIFT), .otherwise = "0.25 s", .about = "How long it rises."},
    {PHASE_KEY("travel", POUR_TRAVEL), .otherwise = "0.45 s",
     .about = "How long it moves to the target and tips."},
    {PHASE_KEY("flow", POUR_FLOW), .otherwise = "0.9 s", .about = "How long the liquid runs."},
    {PHASE_KEY("return", POUR_RETURN), .otherwise = "0.6 s",
     .about = "How long it takes to stand in its place again."},
};
const KeyTable ACTION_KEYS = {"action", "an action",
                              "Lifts a vessel, pours from it into another, and puts it back.",
                              KEY_ROWS(ACTION_ROWS)};

static bool share_time(Loader *loader, ActionSpec *spec) {
    double *phases = spec->pour.phases, given = 0, usual = 0;
    for (size_t i = 0; i < POUR_PHASES; i++) {
        given += phases[i];
        usual += phases[i] == 0 ? USUAL_PHASES[i] : 0;
    }
    const double left = spec->duration > 0 ? spec->duration - given : usual;
    if (usual > 0 ? left < 1e-3 : fabs(left) > 1e-9) {
        return report_error(
            loader->report, node_value_span(spec->node, "duration"),
            usual > 0 ? "the phases that are given take %g s, which leaves no time for the others"
                      : "the four phases add up to %g s; leave 'duration' out",
            given);
    }
    for (size_t i = 0; i < POUR_PHASES; i++) {
        phases[i] = phases[i] == 0 ? USUAL_PHASES[i] * (left / usual) : phases[i];
    }
    return true;
}

// `next` is when an action with no `time` starts.
static bool read_action(Loader *loader, ActionSpec *spec, double *next) {
    Pour *pour = &spec->pour;
    pour->time = *next;
    bool good =
        table_read(&loader->reader, &ACTION_KEYS, spec->node, spec) && share_time(loader, spec);
    good &= spec->from && loader_find_vessel(loader, spec->from, &pour->from);
    good &= spec->into && loader_find_vessel(loader, spec->into, &pour->into);
    if (!good) {
        return false;
    }
    *next = pour_phase_start(pour, POUR_PHASES);
    const Volume capacity = loader->scene->vessels.items[pour->from].shape->capacity;
    const double ml = spec->amount[0] * (spec->amount[1] != 0 ? volume_ml(capacity) : 1);
    pour->amount = ml > 0 ? volume_from_ml(maths_min(ml, LIMIT_ML)) : VOLUME_UNLIMITED;
    return true;
}

static int compare_times(const void *first, const void *second) {
    const ActionSpec *a = first, *b = second;
    if (a->pour.time != b->pour.time) {
        return a->pour.time < b->pour.time ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

static bool tips_left(const Scene *scene, const Pour *pour) {
    const Vessel *vessels = scene->vessels.items;
    const Pose from = placement_pose(&vessels[pour->from].placement, pour->time);
    const Pose into = placement_pose(&vessels[pour->into].placement, pour->time);
    return pour->side == POUR_SIDE_AUTO ? from.origin.x > into.origin.x
                                        : pour->side == POUR_SIDE_RIGHT;
}

void actions_read(Loader *loader, const Node *actions) {
    Scene *scene = loader->scene;
    const size_t count = node_item_count(actions);
    if (count > MOST_ACTIONS) {
        report_error(loader->report, actions->span, "this is past the limit of 10,000 actions");
    }
    if (count == 0 || count > MOST_ACTIONS) {
        return;
    }
    ActionSpec *specs = arena_alloc(&loader->report->arena, count, sizeof *specs);
    bool good = true;
    double next = 0;
    for (size_t i = 0; i < count; i++) {
        specs[i] = (ActionSpec){.node = node_item(actions, i), .number = i};
        good &= read_action(loader, &specs[i], &next);
    }
    // A plan that rests on something with an error would only mislead.
    if (!good || loader->report->errors > 0) {
        return;
    }
    qsort(specs, count, sizeof *specs, compare_times);
    for (size_t i = 0; i < count; i++) {
        vessel_will_tip(loader, specs[i].pour.from, tips_left(scene, &specs[i].pour));
        SCENE_PUSH(scene, &scene->pours, specs[i].pour);
    }
    loader->actions = specs;
}

void actions_refuse(Loader *loader, size_t pour, const char *reason) {
    report_error(loader->report, loader->actions[pour].from->span, "%s", reason);
}

void actions_settle(Loader *loader) {
    for (size_t i = 0; i < loader->scene->pours.count; i++) {
        const Pour *pour = &loader->scene->pours.items[i];
        if (!pour->refused) {
            // The sum of the phases is not exact, and its rounding must not add a frame.
            loader_note_time(loader, round(pour_phase_start(pour, POUR_PHASES) * 1e9) / 1e9);
            loader_note_extent(loader, pour->extent);
        }
    }
}
