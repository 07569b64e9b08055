#include <ctype.h>

#include "base/escape.h"
#include "scene/catalog/catalog.h"
#include "scene/read/objects.h"
#include "scene/read/settings.h"

// The forms that rows refer to. Any value may be a variable, and `null` asks for the default. The
// program reads every scalar as text, so text may be what YAML takes for a number or a flag.
static const char *const COMMON[][2] = {
    {"deferred", "{\"type\": [\"string\", \"null\"], \"pattern\": \"[$]|^[nN][uU][lL][lL]$\"}"},
    {"scalar", "{\"type\": [\"string\", \"number\", \"boolean\"]}"},
    {"flag", "{\"anyOf\": [{\"type\": \"boolean\"}, {\"type\": \"string\", \"pattern\": "
             "\"^([tT][rR][uU][eE]|[fF][aA][lL][sS][eE]|[yY][eE][sS]|[nN][oO]|[oO][nN]|[oO][fF][fF]"
             ")$\"}]}"},
    {"numeral", "{\"type\": \"string\", \"pattern\": \"^\\\\s*[-+−]?[.]?[0-9]|[$]\"}"},
    {"quantity", "{\"anyOf\": [{\"type\": \"number\"}, " SCHEMA_REF("numeral") "]}"},
    {"pair", "{\"anyOf\": [{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, "
             "\"items\": " SCHEMA_REF("quantity") "}, " SCHEMA_REF("deferred") "]}"},
    // Between { } or [ ], YAML cuts `rgb(1, 2, 3)` at its commas, and the program joins it again.
    // In a map, the pieces look like keys.
    {"uncut", "{\"propertyNames\": {\"not\": {\"pattern\": \"[)]\"}}}"},
    {"formulas", "{\"type\": \"array\", \"minItems\": 2, \"anyOf\": [{\"maxItems\": 2}, "
                 "{\"contains\": {\"type\": \"string\", \"pattern\": \"[(]\"}}]}"},
    {"times", "{\"type\": \"object\", \"if\": " SCHEMA_REF(
                  "uncut") ", \"then\": {\"propertyNames\": " SCHEMA_REF("numeral") "}}"},
    {"keyframes", "{\"minProperties\": 1, \"allOf\": [" SCHEMA_REF("times") "]}"},
};

static void add_number(const Key *key, Text *out) {
    const KeyRange range = key->range;
    text_format(out, "{\"type\": \"%s\"", key->type == &KEY_WHOLE ? "integer" : "number");
    if (range.high != 0) {
        text_format(out, ", \"%s\": %.15g", range.open ? "exclusiveMinimum" : "minimum", range.low);
    }
    if (range.high != 0 && range.high < HUGE_VAL) {
        text_format(out, ", \"maximum\": %.15g", range.high);
    }
    text_format(out, "}, " SCHEMA_REF("numeral") ", ");
}

// Matches any of the words in either case. JSON Schema's patterns have no flag for that.
static void add_any_case(NameList words, Text *out) {
    Text pattern = {0};
    for (size_t i = 0; i < words.count; i++) {
        text_format(&pattern, i == 0 ? "^(" : "|");
        for (const char *at = name_list_at(words, i); *at; at++) {
            if (isalpha((uint8_t)*at)) {
                text_format(&pattern, "[%c%c]", tolower((uint8_t)*at), toupper((uint8_t)*at));
            } else {
                text_format(&pattern, "[%c]", *at);
            }
        }
    }
    text_format(&pattern, ")$");
    text_format(out, "{\"type\": \"string\", \"pattern\": ");
    escape_json(out, pattern.items);
    text_format(out, "}");
    ARRAY_FREE(&pattern);
}

// An editor completes from the `enum`.
static void add_choices(NameList choices, Text *out) {
    if (choices.count == 0) {
        return;
    }
    for (size_t i = 0; i < choices.count; i++) {
        text_format(out, i == 0 ? "{\"enum\": [" : ", ");
        escape_json(out, name_list_at(choices, i));
    }
    text_format(out, "]}, ");
    add_any_case(choices, out);
    text_format(out, ", ");
}

// The forms of one value, with commas between them.
static void add_forms(const Key *key, Text *out) {
    add_choices(key->choices, out);
    if (key->type == &KEY_NUMBER || key->type == &KEY_WHOLE) {
        add_number(key, out);
    } else if (key->type->schema) {
        text_format(out, "%s, ", key->type->schema);
    }
    if (key->table) {
        text_format(out, SCHEMA_REF("%s") ", ", key->table->name);
    }
    text_format(out, SCHEMA_REF("deferred"));
}

static void add_key(const Key *key, Text *out) {
    Text forms = {0}, about = {0};
    add_forms(key, &forms);
    const char *usual = key->otherwise ? key->otherwise : key->fallback;
    const char *unit =
        key->measure && key->measure->unit_count > 0 ? key->measure->units[0].name : "";
    text_format(&about, "%s", key->about);
    if (unit[0]) {
        text_format(&about, " In %s.", unit);
    }
    if (usual) {
        text_format(&about, " Default: %s.", usual);
    }
    text_format(out, "{\"description\": ");
    escape_json(out, about.items);
    text_format(out, ", \"anyOf\": [%s", forms.items);
    if (key->many) {
        text_format(out, ", {\"type\": \"array\", \"items\": {\"anyOf\": [%s]}}", forms.items);
    }
    if (key->keyframed) {
        text_format(
            out,
            ", {\"allOf\": [" SCHEMA_REF("keyframes") "], \"additionalProperties\": {\"anyOf\": "
                                                      "[" SCHEMA_REF("keyframe") ", %s]}}",
            forms.items);
    }
    text_format(out, "]}");
    ARRAY_FREE(&forms);
    ARRAY_FREE(&about);
}

// Three lists of a table's keys, each with commas between.
typedef struct Properties {
    Text described, allowed, required;
} Properties;

static const char *comma_after(const Text *list) {
    return list->count > 0 ? ", " : "";
}

static void add_properties(const KeyTable *table, Properties *out) {
    for (size_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        if (!key->name) {
            add_properties(key->table, out);
            continue;
        }
        text_format(&out->described, "%s\n      \"%s\": ", out->described.count > 0 ? "," : "",
                    key->name);
        add_key(key, &out->described);
        text_format(&out->allowed, "%s\"%s\": {}", comma_after(&out->allowed), key->name);
        if (key->required) {
            text_format(&out->required, "%s\"%s\"", comma_after(&out->required), key->name);
        }
    }
}

static void add_table(const KeyTable *table, Text *out) {
    Properties keys = {0};
    text_append(&keys.required, "", 0);
    add_properties(table, &keys);
    text_format(out, "\"description\": ");
    escape_json(out, table->about);
    text_format(out, ", \"type\": \"object\", \"required\": [%s], \"properties\": {%s\n    }",
                keys.required.items, keys.described.items);
    // Below the top, a key may be a variable too.
    text_format(
        out, ", \"if\": %s, \"then\": {\"additionalProperties\": false, %s\"properties\": {%s}}",
        SCHEMA_REF("uncut"), table == &SCENE_KEYS ? "" : "\"patternProperties\": {\"[$]\": {}}, ",
        keys.allowed.items);
    ARRAY_FREE(&keys.described);
    ARRAY_FREE(&keys.allowed);
    ARRAY_FREE(&keys.required);
}

// With `if`, an editor offers and checks only the keys of the type that is written.
static void add_object(Text *out) {
    const char **types = mem_alloc(OBJECT_KIND_COUNT, sizeof *types);
    for (size_t i = 0; i < OBJECT_KIND_COUNT; i++) {
        types[i] = OBJECT_KINDS[i]->keys->name;
    }
    text_format(out, "\"type\": \"object\", \"required\": [\"type\"], \"properties\": {\"type\": "
                     "{\"anyOf\": [");
    add_choices((NameList){.rows = types, .count = OBJECT_KIND_COUNT, .stride = sizeof *types},
                out);
    text_format(out, SCHEMA_REF("deferred") "]}}, \"allOf\": [");
    for (size_t i = 0; i < OBJECT_KIND_COUNT; i++) {
        text_format(out,
                    "%s\n      {\"if\": {\"required\": [\"type\"], \"properties\": {\"type\": ",
                    i > 0 ? "," : "");
        add_any_case((NameList){.rows = &types[i], .count = 1, .stride = sizeof *types}, out);
        text_format(out, "}}, \"then\": " SCHEMA_REF("%s") "}", types[i]);
    }
    text_format(out, "\n    ]");
    mem_free(types);
}

void catalog_schema(Text *out) {
    text_format(out, "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
                     "  \"title\": \"pourtrait scene\",\n  ");
    add_table(&SCENE_KEYS, out);
    text_format(out, ",\n  \"definitions\": {");
    for (size_t i = 0; i < COUNT_OF(COMMON); i++) {
        text_format(out, "%s\n    \"%s\": %s", i > 0 ? "," : "", COMMON[i][0], COMMON[i][1]);
    }
    KeyTables tables = catalog_tables();
    for (size_t i = 0; i < tables.count; i++) {
        const KeyTable *table = tables.items[i];
        if (table == &SCENE_KEYS) {
            continue;
        }
        text_format(out, ",\n    \"%s\": {", table->name);
        if (table == &OBJECT_KEYS) {
            text_format(out, "\"anyOf\": [" SCHEMA_REF("deferred") ", {");
            add_object(out);
            text_format(out, "}]");
        } else {
            add_table(table, out);
        }
        text_format(out, "}");
    }
    text_format(out, "\n  }\n}\n");
    ARRAY_FREE(&tables);
}
