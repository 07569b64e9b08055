// The kinds of value that any table may use.
#include <string.h>

#include "keys/css_color.h"
#include "keys/table.h"

static bool read_number(Reader *reader, const Key *key, const Node *node, void *out) {
    const Measure *measure = key->measure ? key->measure : &MEASURE_PLAIN;
    double value = 0;
    if (quantity_read(node->text, measure, &value)) {
        const bool good = key_check_range(reader, key, node, value);
        *(double *)out = good ? value : *(double *)out;
        return good;
    }
    Arena *arena = &reader->report->arena;
    Quantity quantity;
    const char *expected = measure->noun;
    if (measure->unit_count > 0 && quantity_parse(node->text, &quantity) &&
        !strchr(quantity.unit, ',')) {
        expected = arena_format(arena, "%s in %s", expected,
                                name_list_text(arena, measure_units(measure), ""));
    }
    return key_reject(reader, key->name, node, expected);
}

static bool read_whole(Reader *reader, const Key *key, const Node *node, void *out) {
    double value = 0;
    if (!quantity_read(node->text, key->measure ? key->measure : &MEASURE_PLAIN, &value) ||
        value != floor(value)) {
        return key_reject(reader, key->name, node, KEY_WHOLE.about);
    }
    if (!key_check_range(reader, key, node, value)) {
        return false;
    }
    *(int64_t *)out = (int64_t)value;
    return true;
}

static bool read_flag(Reader *reader, const Key *key, const Node *node, void *out) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(node->text, WORDS[i]) == 0) {
            *(bool *)out = i % 2 == 1;
            return true;
        }
    }
    return key_reject(reader, key->name, node, KEY_FLAG.about);
}

static bool read_text(Reader *reader, const Key *key, const Node *node, void *out) {
    if (node->kind != NODE_SCALAR) {
        return key_reject(reader, key->name, node,
                          node->kind == NODE_MAP ? "text (quote text that starts with a brace)"
                                                 : "text");
    }
    *(const char **)out = arena_format(reader->arena, "%s", node->text);
    return true;
}

static bool read_choice(Reader *reader, const Key *key, const Node *node, void *out) {
    Suggestion suggestion = {.word = node->text};
    for (uint32_t i = 0; i < key->choices.count; i++) {
        if (strcasecmp(node->text, name_list_at(key->choices, i)) == 0) {
            memcpy(out, &i, sizeof i);
            return true;
        }
    }
    for (size_t i = 0; i < key->choices.count; i++) {
        suggestion_offer(&suggestion, name_list_at(key->choices, i));
    }
    Arena *arena = &reader->report->arena;
    const char *all = name_list_text(arena, key->choices, "");
    if (node->kind != NODE_SCALAR) {
        return key_reject(reader, key->name, node, all);
    }
    return key_reject_word(reader, node, key->name, &suggestion,
                           arena_format(arena, "; it may be %s", all));
}

static bool read_point(Reader *reader, const Key *key, const Node *node, void *out) {
    if (node->kind != NODE_LIST || node->count != 2) {
        return key_reject(reader, key->name, node, "a pair of numbers, [x, y]");
    }
    double xy[2] = {0};
    const bool first = read_number(reader, key, node->items[0], &xy[0]);
    const bool second = read_number(reader, key, node->items[1], &xy[1]);
    memcpy(out, xy, sizeof xy);
    return first && second;
}

static bool read_color(Reader *reader, const Key *key, const Node *node, void *out) {
    Color color;
    if (css_color_parse(node->text, &color)) {
        memcpy(out, &color, sizeof color);
        return true;
    }
    if (node->kind != NODE_SCALAR) {
        return key_reject(reader, key->name, node, KEY_COLOR.about);
    }
    Suggestion suggestion = {.word = node->text};
    const NameList names = css_color_names();
    for (size_t i = 0; i < names.count; i++) {
        suggestion_offer(&suggestion, name_list_at(names, i));
    }
    const char *hashed = arena_format(&reader->report->arena, "#%s", node->text);
    suggestion.best = css_color_parse(hashed, &color) ? hashed : suggestion.best;
    return key_reject_word(reader, node, "colour", &suggestion,
                           "; write one as CSS does, such as gold, \"#ffc53d\" or rgb(255 197 61)");
}

const KeyType KEY_NUMBER = {NULL, "{\"$ref\": \"#/definitions/quantity\"}", read_number,
                            sizeof(double)};
const KeyType KEY_WHOLE = {"a whole number", "{\"type\": \"integer\"}", read_whole,
                           sizeof(int64_t)};
const KeyType KEY_FLAG = {"true or false", SCHEMA_REF("flag"), read_flag, sizeof(bool)};
const KeyType KEY_TEXT = {"text", SCHEMA_REF("scalar"), read_text, sizeof(char *)};
const KeyType KEY_CHOICE = {"a word", NULL, read_choice, sizeof(uint32_t)};
const KeyType KEY_POINT = {"[x, y]", "{\"$ref\": \"#/definitions/pair\"}", read_point,
                           sizeof(Vec2)};
const KeyType KEY_COLOR = {"a colour", "{\"type\": \"string\"}", read_color, sizeof(Color)};
const KeyType KEY_NODE = {"a map", NULL, NULL, sizeof(Node *)};
