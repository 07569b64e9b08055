#include "keys/table.h"

#include <string.h>

#include "keys/hints.h"

const Key *table_find(const KeyTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        const Key *found = !key->name                     ? table_find(key->table, name)
                           : strcmp(key->name, name) == 0 ? key
                                                          : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

void table_suggest(const KeyTable *table, Suggestion *suggestion) {
    // Words from other tools, which no count of letters would lead to ours.
    static const char *const SYNONYMS[][2] = {
        {"position", "at"},
        {"pos", "at"},
        {"x", "at"},
        {"y", "at"},
        {"rotation", "angle"},
        {"rotate", "angle"},
        {"tilt", "angle"},
        {"id", "name"},
        {"alpha", "opacity"},
        {"width", "size"},
        {"height", "size"},
        {"radius", "size"},
        {"resolution", "size"},
        {"framerate", "fps"},
        {"length", "duration"},
        {"start", "from"},
        {"end", "to"},
        {"value", "to"},
        {"easing", "ease"},
        {"flow", "rate"},
        {"volume", "amount"},
        {"layers", "fill"},
        {"kind", "type"},
        {"fluid", "liquid"},
    };
    for (size_t i = 0; i < table->count; i++) {
        if (table->keys[i].name) {
            suggestion_offer(suggestion, table->keys[i].name);
        } else {
            table_suggest(table->keys[i].table, suggestion);
        }
    }
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++) {
        if (strcasecmp(suggestion->word, SYNONYMS[i][0]) == 0 &&
            table_find(table, SYNONYMS[i][1])) {
            suggestion->best = SYNONYMS[i][1];
            suggestion->distance = 0;
        }
    }
}

static bool report_unknown_keys(Reader *reader, const KeyTable *table, const Node *map) {
    Report *report = reader->report;
    bool known = true;
    for (size_t i = 0; i < map->count && (known || !report_is_full(report)); i++) {
        const Node *key = node_key(map, i);
        if (!table_find(table, key->text)) {
            Suggestion suggestion = {.word = key->text};
            table_suggest(table, &suggestion);
            const char *hint = hint_for_value(key);
            known = report_error(report, key->span, "%s has no key '%s'%s", table->noun, key->text,
                                 hint[0] ? hint : suggestion_text(&report->arena, &suggestion));
        }
    }
    return known;
}

static bool read_value(Reader *reader, const Key *key, const Node *node, void *field) {
    if (node->kind == NODE_EMPTY || node->kind == NODE_BROKEN) {
        return key_reject(reader, key->name, node, key_expects(key));
    }
    if (!key->type->read) {
        *(const Node **)field = node;
        return true;
    }
    return key->keyframed ? key_read_track(reader, key, node, field)
                          : key->type->read(reader, key, node, field);
}

static const Node *fallback_node(Report *report, const char *yaml) {
    if (yaml[0] != '[' && yaml[0] != '{') {
        return node_scalar(&report->arena, (Span){0}, yaml);
    }
    return node_parse(report, source_create(report, "default", yaml, strlen(yaml)), 0);
}

// A key that is missing beside an unknown one is most likely that one, so only one is reported.
static bool read_rows(Reader *reader, const KeyTable *table, const Node *map, const char *noun,
                      char *out) {
    bool good = true;
    for (size_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        const Node *node = key->name ? node_get(map, key->name) : NULL;
        void *field = out + key->offset;
        if (!key->name) {
            good &= read_rows(reader, key->table, map, noun, field);
        } else if (node && read_value(reader, key, node, field)) {
            continue;
        } else if (key->fallback) {
            read_value(reader, key, fallback_node(reader->report, key->fallback), field);
        } else if (!node && key->type == &KEY_TABLE) {
            table_read(reader, key->table, NULL, field);
        } else if (!node && key->required && map && noun) {
            good = report_error(reader->report, map->span, "%s needs '%s'", noun, key->name);
        }
        good &= !node;
    }
    return good;
}

bool table_read(Reader *reader, const KeyTable *table, const Node *map, void *out) {
    if (map && map->kind != NODE_MAP) {
        read_rows(reader, table, NULL, NULL, out);
        return map->kind != NODE_BROKEN &&
               report_error(reader->report, map->span, "%s must be a map, such as {%s: ...}%s",
                            table->noun,
                            (table->keys[0].name ? table : table->keys[0].table)->keys[0].name,
                            hint_for_value(map));
    }
    const bool known = !map || report_unknown_keys(reader, table, map);
    return read_rows(reader, table, map, known ? table->noun : NULL, out) && known;
}

bool table_forbid(Reader *reader, const Node *map, const char *key, const char *reason) {
    return !node_get(map, key) ||
           report_error(reader->report, node_key_span(map, key), "'%s' %s", key, reason);
}

bool key_is_drawn_only(const Key *key, const KeyTable *table) {
    return key->drawn_only && !(key->except_in && strcmp(key->except_in, table->name) == 0);
}

const char *key_expects(const Key *key) {
    return key->type->about ? key->type->about
                            : (key->measure ? key->measure : &MEASURE_PLAIN)->noun;
}

bool key_reject(Reader *reader, const char *name, const Node *node, const char *expected) {
    Report *report = reader->report;
    if (node->kind == NODE_BROKEN || (report->errors > 0 && report_is_full(report))) {
        return false;
    }
    const char *hint = hint_for_value(node);
    if (node->kind == NODE_EMPTY || node->kind == NODE_NULL) {
        return report_error(report, node->span, "'%s' has no value%s%s", name,
                            hint[0] ? hint : "; give it ", hint[0] ? "" : expected);
    }
    const char *found = node->kind == NODE_MAP ? "a map"
                        : node->kind == NODE_LIST
                            ? arena_format(&report->arena, "a list of %u", node->count)
                            : arena_format(&report->arena, "'%.80s'", node->text);
    return report_error(report, node->span, "'%s' must be %s, not %s%s", name, expected, found,
                        hint);
}

bool key_reject_word(Reader *reader, const Node *node, const char *noun,
                     const Suggestion *suggestion, const char *otherwise) {
    const char *hint = hint_for_value(node);
    if (!hint[0]) {
        hint = suggestion->best ? suggestion_text(&reader->report->arena, suggestion) : otherwise;
    }
    return report_error(reader->report, node->span, "there is no %s '%.80s'%s", noun, node->text,
                        hint);
}

bool key_check_range(Reader *reader, const Key *key, const Node *node, double value) {
    const bool given = key->range.low != 0 || key->range.high != 0;
    const KeyRange range = given ? key->range : (KeyRange){-KEY_HUGE, KEY_HUGE, false};
    const bool low = range.open ? value <= range.low : value < range.low;
    if (!low && value <= range.high) {
        return true;
    }
    Report *report = reader->report;
    const char *unit =
        key->measure && key->measure->unit_count > 0 ? key->measure->units[0].name : "";
    const char *bound = arena_format(&report->arena, "%s%s%s",
                                     quantity_text(&report->arena, low ? range.low : range.high),
                                     unit[0] ? " " : "", unit);
    if (low) {
        return report_error(report, node->span, "'%s' must be %s %s, not %s", key->name,
                            range.open ? "more than" : "at least", bound, node->text);
    }
    return report_error(report, node->span, "'%s' is %s, past the limit of %s", key->name,
                        node->text, bound);
}
