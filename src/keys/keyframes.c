// Reads a map from times to values into a track.
#include <stdlib.h>

#include "keys/ease.h"
#include "keys/table.h"

typedef struct KeyframeSpec {
    const Node *to;
    uint32_t ease;
} KeyframeSpec;

static const KeyType ANY_VALUE = {"a value", "{}", NULL, sizeof(Node *)};
static const Key KEYFRAME_ROWS[] = {
    {KEY("to", KeyframeSpec, to, ANY_VALUE), .required = true, .about = "The value at this time."},
    {KEY("ease", KeyframeSpec, ease, KEY_CHOICE), .choices = NAME_LIST(EASES), .fallback = "linear",
     .about = "How the value gets here from the keyframe before."},
};
const KeyTable KEYFRAME_KEYS = {"keyframe", "a keyframe",
                                "A value in a map of keyframes, when it names its ease.",
                                KEY_ROWS(KEYFRAME_ROWS)};

typedef struct Entry {
    Keyframe keyframe;
    size_t index; // in the map
} Entry;

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->keyframe.time != b->keyframe.time) {
        return a->keyframe.time < b->keyframe.time ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static bool read_keyframe(Reader *reader, const Key *key, const Node *time, const Node *value,
                          Keyframe *keyframe) {
    static const Key TIME = {.name = "time", .measure = &MEASURE_TIME, .range = RANGE_NOT_NEGATIVE};
    KeyframeSpec spec = {value, 0};
    const bool timed = KEY_NUMBER.read(reader, &TIME, time, &keyframe->time);
    const bool own = key->table && !node_get(value, "to"); // the map is the value itself
    if (value->kind == NODE_MAP && !own && !table_read(reader, &KEYFRAME_KEYS, value, &spec)) {
        return false;
    }
    keyframe->ease = EASES[spec.ease].ease;
    if (key->range.low == 0) { // an amount, a rate or a share, which can stop at nothing
        keyframe->range = (Interval){0, key->range.high};
    }
    return key->type->read(reader, key, spec.to, keyframe->value) && timed;
}

// A size has nowhere to stop: a camera's height, held at its least, would show a single speck.
static bool check_overshoot(Reader *reader, const Key *key, const Node *node,
                            const Keyframe *pair) {
    const Interval reach = ease_reach(pair[1].ease);
    const double from = pair[0].value[0], to = pair[1].value[0];
    const double share = to < from ? reach.high : reach.low;
    if (key->range.low <= 0 || share == 0 || share == 1 ||
        maths_lerp(from, to, share) >= key->range.low) {
        return true;
    }
    return report_error(reader->report, node_value_span(node, "ease"),
                        "this ease overshoots, and takes '%s' down to %.3g; it must be at least %g",
                        key->name, maths_lerp(from, to, share), key->range.low);
}

static bool looks_like_keyframes(const Node *map) {
    Quantity quantity;
    bool timed = false;
    for (size_t i = 0; i < map->count && !timed; i++) {
        timed = quantity_parse(node_key(map, i)->text, &quantity);
    }
    return timed;
}

bool key_read_track(Reader *reader, const Key *key, const Node *node, Track *track) {
    if (node->kind != NODE_MAP || (key->table && !looks_like_keyframes(node))) {
        Keyframe *only = arena_alloc(reader->arena, 1, sizeof *only);
        only->ease = ease_linear;
        *track = (Track){only, 1};
        return key->type->read(reader, key, node, only->value);
    }
    if (!looks_like_keyframes(node)) {
        return report_error(reader->report, node->span,
                            "'%s' must be %s, or keyframes such as {0s: ..., 2s: ...}", key->name,
                            key_expects(key));
    }
    Entry *entries = mem_alloc(node->count, sizeof *entries);
    bool read = true;
    for (size_t i = 0; i < node->count; i++) {
        entries[i].index = i;
        read &= read_keyframe(reader, key, node_key(node, i), node_value(node, i),
                              &entries[i].keyframe);
    }
    qsort(entries, node->count, sizeof *entries, compare_entries);
    Keyframe *keys = arena_alloc(reader->arena, node->count, sizeof *keys);
    bool good = read;
    for (size_t i = 0; i < node->count && read; i++) {
        keys[i] = entries[i].keyframe;
        if (i > 0 && keys[i].time == keys[i - 1].time) {
            good = report_error(reader->report, node_key(node, entries[i].index)->span,
                                "'%s' has two keyframes at %g s; for a jump, use 'ease: step'",
                                key->name, keys[i].time);
        } else if (i > 0) {
            good &= check_overshoot(reader, key, node_value(node, entries[i].index), &keys[i - 1]);
        }
        reader->last_keyframe = maths_max(reader->last_keyframe, keys[i].time);
    }
    mem_free(entries);
    *track = (Track){keys, node->count};
    return good;
}
