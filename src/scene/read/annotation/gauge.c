// The names of live values: those of the trace's fields.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "scene/read/annotation/expression.h"

enum { LONGEST_NAME = 256 };

typedef struct NamedGauge {
    const char *name;
    GaugeKind kind;
    const Measure *measure; // MEASURE_PLAIN for a count
} NamedGauge;

static const NamedGauge TOP[] = {
    {"time", GAUGE_TIME, &MEASURE_TIME},
    {"video_time", GAUGE_VIDEO_TIME, &MEASURE_TIME},
    {"frame", GAUGE_FRAME, &MEASURE_PLAIN},
    {"hash", GAUGE_HASH, NULL},
};
static const NamedGauge LEDGER[] = {
    {"supplied", GAUGE_SUPPLIED, &MEASURE_VOLUME},
    {"held", GAUGE_HELD, &MEASURE_VOLUME},
    {"falling", GAUGE_FALLING, &MEASURE_VOLUME},
    {"particles", GAUGE_IN_PARTICLES, &MEASURE_VOLUME},
    {"lost", GAUGE_LOST, &MEASURE_VOLUME},
};
static const NamedGauge PARTICLES[] = {{"count", GAUGE_PARTICLE_COUNT, &MEASURE_PLAIN}};
static const NamedGauge BODY[] = {
    {"x", GAUGE_BODY_X, &MEASURE_LENGTH},
    {"y", GAUGE_BODY_Y, &MEASURE_LENGTH},
    {"angle", GAUGE_BODY_ANGLE, &MEASURE_ANGLE},
};
static const NamedGauge VESSEL[] = {
    {"x", GAUGE_X, &MEASURE_LENGTH},           {"y", GAUGE_Y, &MEASURE_LENGTH},
    {"angle", GAUGE_ANGLE, &MEASURE_ANGLE},    {"capacity", GAUGE_CAPACITY, &MEASURE_VOLUME},
    {"volume", GAUGE_VOLUME, &MEASURE_VOLUME}, {"fill", GAUGE_FILL, &MEASURE_SHARE},
    {"level", GAUGE_LEVEL, &MEASURE_LENGTH},   {"height", GAUGE_HEIGHT, &MEASURE_LENGTH},
    {"slope", GAUGE_SLOPE, &MEASURE_ANGLE},    {"layers", GAUGE_LAYER_COUNT, &MEASURE_PLAIN},
    {"row", GAUGE_ROW, &MEASURE_PLAIN},        {"column", GAUGE_COLUMN, &MEASURE_PLAIN},
};
static const NamedGauge LAYER[] = {
    {"volume", GAUGE_LAYER_VOLUME, &MEASURE_VOLUME},
    {"level", GAUGE_LAYER_LEVEL, &MEASURE_LENGTH},
    {"liquid", GAUGE_LAYER_LIQUID, NULL},
};

typedef struct Search {
    Loader *loader;
    const char *at;
    Gauge gauge;
    const Measure *measure;
    Error *error;
} Search;

size_t gauge_word_length(const char *text) {
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_' || (uint8_t)text[length] >= 0x80) {
        length++;
    }
    return length;
}

static const char *word_at(const Search *search) {
    return arena_format(&search->loader->report->arena, "%.*s",
                        (int32_t)gauge_word_length(search->at), search->at);
}

static bool take(Search *search, NameList table) {
    const char *word = word_at(search);
    for (size_t i = 0; i < table.count; i++) {
        const NamedGauge *named = (const NamedGauge *)table.rows + i;
        if (strcmp(named->name, word) == 0) {
            search->gauge.kind = named->kind;
            search->measure = named->measure;
            search->at += strlen(word);
            return true;
        }
    }
    return false;
}

static void offer(Suggestion *suggestion, NameList table) {
    for (size_t i = 0; i < table.count; i++) {
        suggestion_offer(suggestion, name_list_at(table, i));
    }
}

static bool take_field(Search *search, const char *owner, NameList table) {
    if (take(search, table)) {
        return true;
    }
    Arena *arena = &search->loader->report->arena;
    Suggestion suggestion = {.word = word_at(search)};
    offer(&suggestion, table);
    return error_set(
        search->error, ERROR_INPUT, "%s has no value '%.80s'%s", owner, suggestion.word,
        suggestion.best ? suggestion_text(arena, &suggestion)
                        : arena_format(arena, "; it may be %s", name_list_text(arena, table, "")));
}

// Digits and the dot after them.
static bool take_index(Search *search, uint32_t *index) {
    const size_t digits = strspn(search->at, "0123456789");
    if (digits == 0 || digits > 6 || search->at[digits] != '.') {
        return false;
    }
    *index = (uint32_t)strtoul(search->at, NULL, 10);
    search->at += digits + 1;
    return true;
}

static bool take_layer(Search *search) {
    if (search->gauge.kind != GAUGE_LAYER_COUNT || *search->at != '.') {
        return true;
    }
    search->at++;
    return take_index(search, &search->gauge.layer)
               ? take_field(search, "a layer", (NameList)NAME_LIST(LAYER))
               : error_set(search->error, ERROR_INPUT,
                           "a layer is named by its number from the bottom, as in layers.0.volume");
}

static bool take_of_object(Search *search, const ObjectSpec *spec) {
    const Object *object = &spec->object;
    search->at += strlen(object->name) + 1;
    search->gauge.index = object->index;
    if (spec->kind && object->type != OBJECT_VESSEL && object->type != OBJECT_TOWER &&
        object->type != OBJECT_BODY) {
        return error_set(search->error, ERROR_INPUT,
                         "'%.80s' has no live values; vessels, a tower's glasses and bodies have",
                         object->name);
    }
    if (!spec->good) {
        return false;
    }
    if (object->type == OBJECT_BODY) {
        return take_field(search, "a body", (NameList)NAME_LIST(BODY));
    }
    if (object->type == OBJECT_TOWER) {
        const Tower *tower = &search->loader->scene->towers.items[object->index];
        uint32_t row = 0, column = 0;
        if (!take_index(search, &row) || !take_index(search, &column) || row >= tower->rows ||
            column > row) {
            return error_set(search->error, ERROR_INPUT,
                             "a tower's values are those of its glasses, from '%.80s.0.0' to "
                             "'%.80s.%u.%u', as in %.80s.0.0.fill",
                             object->name, object->name, tower->rows - 1, tower->rows - 1,
                             object->name);
        }
        search->gauge.index = tower->first_vessel + row * (row + 1) / 2 + column;
    }
    return take_field(search, "a vessel", (NameList)NAME_LIST(VESSEL)) && take_layer(search);
}

// A name may hold spaces and hyphens, but no dot.
static const ObjectSpec *object_at(const Loader *loader, const char *text) {
    char name[LONGEST_NAME] = {0};
    const size_t length = strcspn(text, ".");
    size_t number = 0;
    if (text[length] != '.' || length >= sizeof name) {
        return NULL;
    }
    memcpy(name, text, length);
    return names_find(&loader->object_names, name, &number) ? loader->specs.items[number] : NULL;
}

bool gauge_names_object(const Loader *loader, const char *text) {
    // Even with an object named 2, 2.5 is a number.
    return object_at(loader, text) &&
           !(isdigit((uint8_t)text[0]) && isdigit((uint8_t)strchr(text, '.')[1]));
}

static bool reject(const Search *search, Scope scope) {
    const Loader *loader = search->loader;
    Arena *arena = &loader->report->arena;
    Suggestion suggestion = {.word = word_at(search)};
    const bool dotted = search->at[strlen(suggestion.word)] == '.';
    if (names_find(&loader->object_names, suggestion.word, NULL)) {
        return error_set(search->error, ERROR_INPUT,
                         "say which value of '%.80s' is meant, as in %.80s.volume", suggestion.word,
                         suggestion.word);
    }
    if (dotted) {
        for (size_t i = 0; i < loader->specs.count && !report_is_full(loader->report); i++) {
            suggestion_offer(&suggestion, loader->specs.items[i]->object.name);
        }
        suggestion_offer(&suggestion, "ledger");
        suggestion_offer(&suggestion, "particles");
    } else {
        offer(&suggestion, (NameList)NAME_LIST(TOP));
        offer(&suggestion, scope.vessel ? (NameList)NAME_LIST(VESSEL) : (NameList){0});
        suggestion.best = suggestion.best ? suggestion.best : scope.own;
    }
    return error_set(search->error, ERROR_INPUT, "there is no %s '%.80s'%s",
                     dotted ? "object named" : "value", suggestion.word,
                     suggestion_text(arena, &suggestion));
}

static bool skip(Search *search, const char *prefix) {
    const bool found = strncmp(search->at, prefix, strlen(prefix)) == 0;
    search->at += found ? strlen(prefix) : 0;
    return found;
}

static bool take_gauge(Search *search, Scope scope) {
    const ObjectSpec *spec = object_at(search->loader, search->at);
    if (!spec && (skip(search, "vessels.") || skip(search, "bodies."))) {
        spec = object_at(search->loader, search->at);
    }
    if (spec) {
        return take_of_object(search, spec);
    }
    if (skip(search, "ledger.")) {
        return take_field(search, "the ledger", (NameList)NAME_LIST(LEDGER));
    }
    if (skip(search, "particles.")) {
        return take_field(search, "'particles'", (NameList)NAME_LIST(PARTICLES));
    }
    const NamedGauge own[] = {{scope.own ? scope.own : ".", GAUGE_OWN, scope.measure}};
    if (take(search, (NameList)NAME_LIST(own)) || take(search, (NameList)NAME_LIST(TOP))) {
        return true;
    }
    search->gauge.index = GAUGE_SELF;
    return scope.vessel && take(search, (NameList)NAME_LIST(VESSEL)) ? take_layer(search)
                                                                     : reject(search, scope);
}

bool gauge_parse(Loader *loader, const char **text, Scope scope, Gauge *gauge,
                 const Measure **measure, Error *error) {
    Search search = {.loader = loader, .at = *text, .error = error};
    const bool found = take_gauge(&search, scope);
    *text = search.at;
    *gauge = search.gauge;
    *measure = search.measure;
    return found;
}
