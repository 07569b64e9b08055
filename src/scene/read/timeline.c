#include "scene/read/parts.h"

enum { MOST_PASSAGES = 10000 };
// Until the duration is known.
static const double THE_END = -1, WHERE_IT_IS = -2;

static bool read_time(Reader *reader, const Key *key, const Node *node, void *out) {
    *(double *)out = THE_END;
    return node_is_word(node, "end") || KEY_NUMBER.read(reader, key, node, out);
}

static bool read_stretch(Reader *reader, const Key *key, const Node *node, void *out) {
    double *ends = out;
    if (node->kind != NODE_LIST) {
        return read_time(reader, key, node, &ends[1]);
    }
    if (node->count != 2) {
        return key_reject(reader, key->name, node, key->type->about);
    }
    const bool first = read_time(reader, key, node->items[0], &ends[0]);
    return read_time(reader, key, node->items[1], &ends[1]) && first;
}

static const KeyType STRETCH = {"[from, to], or just `to`, which may be `end`",
                                "{\"type\": [\"array\", \"string\", \"number\"]}", read_stretch,
                                2 * sizeof(double)};

typedef struct PassageSpec {
    double play[2], speed, hold, at;
} PassageSpec;

#define TIME_KEY(word, member, type) KEY(word, PassageSpec, member, type), .measure = &MEASURE_TIME

static const Key PASSAGE_ROWS[] = {
    {TIME_KEY("play", play, STRETCH), .range = RANGE_NOT_NEGATIVE,
     .about = "Plays this stretch of simulated time. With one time, it goes on from where it is."},
    {KEY("speed", PassageSpec, speed, KEY_NUMBER), .measure = &MEASURE_SHARE,
     .range = {1e-6, 1e6, false}, .fallback = "1",
     .about = "Of `play`, on top of the scene's own `speed`."},
    {TIME_KEY("hold", hold, KEY_NUMBER), .range = RANGE_POSITIVE,
     .about = "Freezes the liquid for so long, while text and the camera go on."},
    {TIME_KEY("at", at, KEY_NUMBER), .range = RANGE_NOT_NEGATIVE, .otherwise = "where it is",
     .about = "The simulated time that `hold` shows."},
};
const KeyTable PASSAGE_KEYS = {"passage", "a timeline's entry", "One entry of the `timeline`.",
                               KEY_ROWS(PASSAGE_ROWS)};

static Passage read_passage(Loader *loader, const Node *node) {
    Reader *reader = &loader->reader;
    PassageSpec spec = {.play = {WHERE_IT_IS}, .at = WHERE_IT_IS};
    if (!table_read(reader, &PASSAGE_KEYS, node, &spec)) {
        return (Passage){.length = 1};
    }
    const bool plays = node_get(node, "play") != NULL;
    if (plays == (node_get(node, "hold") != NULL)) {
        report_error(loader->report, node->span,
                     "a timeline's entry needs either 'play' or 'hold'");
        return (Passage){.length = 1};
    }
    if (plays) {
        table_forbid(reader, node, "at", "is only for 'hold'; write play: [FROM, TO]");
        return (Passage){
            .from = spec.play[0], .to = spec.play[1], .speed = spec.speed * loader->scene->speed};
    }
    table_forbid(reader, node, "speed", "is only for 'play'");
    return (Passage){.length = spec.hold, .from = spec.at, .to = spec.at};
}

double timeline_read(Loader *loader, const Node *list) {
    const size_t count = node_item_count(list);
    double latest = -1;
    if (count > MOST_PASSAGES) {
        report_error(loader->report, list->span, "this is past the limit of 10,000 entries");
        return latest;
    }
    for (size_t i = 0; i < count; i++) {
        const Passage passage = read_passage(loader, node_item(list, i));
        latest = maths_max(latest, maths_max(passage.from, passage.to));
        SCENE_PUSH(loader->scene, &loader->scene->timeline, passage);
    }
    return latest;
}

void timeline_settle(Loader *loader, const Node *list) {
    Scene *scene = loader->scene;
    double start = 0, reached = 0;
    for (size_t i = 0; i < scene->timeline.count; i++) {
        Passage *passage = &scene->timeline.items[i];
        double *ends[] = {&passage->from, &passage->to};
        for (size_t k = 0; k < COUNT_OF(ends); k++) {
            *ends[k] = *ends[k] == THE_END       ? scene->duration
                       : *ends[k] == WHERE_IT_IS ? reached
                                                 : *ends[k];
        }
        const Span span = node_value_span(node_item(list, i), passage->speed > 0 ? "play" : "at");
        if (passage->to > scene->duration) {
            report_error(loader->report, span,
                         "the simulation ends at %.9g s, before %.9g s; raise 'duration'",
                         scene->duration, passage->to);
        } else if (passage->speed > 0 && passage->to <= passage->from) {
            report_error(loader->report, span,
                         "'play' must run forwards, but this is from %.9g s to %.9g s; for a "
                         "replay, write [FROM, TO]",
                         passage->from, passage->to);
        }
        if (passage->speed > 0) {
            passage->length = maths_max(passage->to - passage->from, 0) / passage->speed;
        }
        passage->start = start;
        start += passage->length;
        reached = passage->to;
    }
}
