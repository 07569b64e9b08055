#include "scene/read/presence.h"

static const char *const TRANSITION_NAMES[] = {"fade", "draw", "cut"};

static bool read_times(Reader *reader, const Key *key, const Node *node, void *out) {
    double *times = out;
    times[1] = HUGE_VAL;
    if (node->kind != NODE_LIST) {
        return KEY_NUMBER.read(reader, key, node, &times[0]);
    }
    if (node->count != 2) {
        return key_reject(reader, key->name, node, key->type->about);
    }
    const bool from = KEY_NUMBER.read(reader, key, node->items[0], &times[0]);
    const bool to =
        node_is(node->items[1], "end") || KEY_NUMBER.read(reader, key, node->items[1], &times[1]);
    return from && to &&
           (times[0] < times[1] ||
            report_error(reader->report, node->span, "'show' must end after it starts"));
}

static const KeyType TIMES = {"a time, or [from, to]",
                              "{\"type\": [\"array\", \"string\", \"number\"]}", read_times,
                              sizeof(((Presence *)0)->times)};
static const Key PRESENCE_ROWS[] = {
    {KEY("show", Presence, times, TIMES), .measure = &MEASURE_TIME, .range = RANGE_NOT_NEGATIVE,
     .otherwise = "always", .drawn_only = true,
     .about = "From when it is in the picture, on video time. It acts all the while."},
    {KEY("enter", Presence, enter, KEY_CHOICE), .choices = NAME_LIST(TRANSITION_NAMES),
     .otherwise = "`fade`, or `cut` at the very start", .drawn_only = true,
     .about = "How it comes in."},
    {KEY("exit", Presence, exit, KEY_CHOICE), .choices = NAME_LIST(TRANSITION_NAMES),
     .fallback = "fade", .drawn_only = true, .about = "How it goes, by the end of `show`."},
    {KEY("transition", Presence, length, KEY_NUMBER), .measure = &MEASURE_TIME,
     .range = RANGE_POSITIVE, .otherwise = "0.5 s to fade, 1 s to draw", .drawn_only = true,
     .about = "How long each of those takes."},
};
const KeyTable PRESENCE_KEYS = {NULL, NULL, NULL, KEY_ROWS(PRESENCE_ROWS)};

bool presence_build(Loader *loader, const Node *object, Presence *presence) {
    const bool shown = node_get(object, "show") != NULL, enters = node_get(object, "enter") != NULL;
    presence->timed = shown || enters;
    presence->times.to = shown ? presence->times.to : HUGE_VAL;
    presence->enter = enters || presence->times.from > 0 ? presence->enter : TRANSITION_CUT;
    const bool leaves = presence->times.to < HUGE_VAL;
    if (presence->timed) {
        loader->video_end =
            maths_max(loader->video_end, leaves ? presence->times.to : presence->times.from + 1);
    }
    return (leaves ||
            table_forbid(&loader->reader, object, "exit",
                         "has no effect until 'show' has an end, as in show: [0s, 4s]")) &&
           (presence->timed || table_forbid(&loader->reader, object, "transition",
                                            "has no effect without 'show' or 'enter'"));
}
