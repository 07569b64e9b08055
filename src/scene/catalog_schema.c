#include "base/escape.h"
#include "scene/catalog.h"
#include "scene/read_objects.h"
#include "scene/read_settings.h"

#define REF(name) "{\"$ref\": \"#/definitions/" name "\"}"

// Any value may be a variable, and `null` asks for the default.
static const char COMMON[] =
    "    \"deferred\": {\"type\": [\"string\", \"null\"], \"pattern\": \"[$]\"},\n"
    "    \"numeral\": {\"type\": \"string\", \"pattern\": \"^ *[-+−]?[.]?[0-9]|[$]\"},\n"
    "    \"quantity\": {\"anyOf\": [{\"type\": \"number\"}, " REF(
        "numeral") "]},\n"
                   "    \"pair\": {\"anyOf\": [{\"type\": \"array\", \"minItems\": 2, "
                   "\"maxItems\": 2, \"items\": " REF("quantity") "}, " REF(
                       "deferred") "]},\n"
                                   "    \"keyframes\": {\"type\": \"object\", \"minProperties\": "
                                   "1, \"propertyNames\": " REF("numeral") "}";

static void add_number(const Key *key, Text *out) {
    const KeyRange range = key->range;
    text_format(out, "{\"type\": \"%s\"", key->type == &KEY_WHOLE ? "integer" : "number");
    if (range.high != 0) {
        text_format(out, ", \"%s\": %.15g", range.open ? "exclusiveMinimum" : "minimum", range.low);
    }
    if (range.high != 0 && range.high < HUGE_VAL) {
        text_format(out, ", \"maximum\": %.15g", range.high);
    }
    text_format(out, "}, " REF("numeral") ", ");
}

static void add_choices(NameList choices, Text *out) {
    for (size_t i = 0; i < choices.count; i++) {
        text_format(out, i == 0 ? "{\"enum\": [" : ", ");
        escape_json(out, name_list_at(choices, i));
    }
    text_format(out, "%s", choices.count > 0 ? "]}, " : "");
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
        text_format(out, REF("%s") ", ", key->table->name);
    }
    text_format(out, REF("deferred"));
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
            ", {\"allOf\": [" REF("keyframes") "], \"additionalProperties\": {\"anyOf\": [" REF(
                "keyframe") ", %s]}}",
            forms.items);
    }
    text_format(out, "]}");
    ARRAY_FREE(&forms);
    ARRAY_FREE(&about);
}

static void add_properties(const KeyTable *table, Text *properties, Text *required) {
    for (size_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        if (!key->name) {
            add_properties(key->table, properties, required);
            continue;
        }
        text_format(properties, "%s\n      \"%s\": ", properties->count > 0 ? "," : "", key->name);
        add_key(key, properties);
        if (key->required) {
            text_format(required, "%s\"%s\"", required->count > 0 ? ", " : "", key->name);
        }
    }
}

static void add_table(const KeyTable *table, Text *out) {
    Text properties = {0}, required = {0};
    text_append(&required, "", 0);
    add_properties(table, &properties, &required);
    text_format(out, "\"description\": ");
    escape_json(out, table->about);
    text_format(out,
                ", \"type\": \"object\", \"additionalProperties\": false, \"required\": [%s], "
                "\"properties\": {%s\n    }",
                required.items, properties.items);
    ARRAY_FREE(&properties);
    ARRAY_FREE(&required);
}

// With `if`, an editor offers and checks only the keys of the type that is written.
static void add_object(Text *out) {
    text_format(out, "\"type\": \"object\", \"required\": [\"type\"], \"properties\": {\"type\": "
                     "{\"anyOf\": [{\"enum\": [");
    for (size_t i = 0; i < OBJECT_KIND_COUNT; i++) {
        text_format(out, "%s\"%s\"", i > 0 ? ", " : "", OBJECT_KINDS[i]->keys->name);
    }
    text_format(out, "]}, " REF("deferred") "]}}, \"allOf\": [");
    for (size_t i = 0; i < OBJECT_KIND_COUNT; i++) {
        const char *name = OBJECT_KINDS[i]->keys->name;
        text_format(out,
                    "%s\n      {\"if\": {\"required\": [\"type\"], \"properties\": {\"type\": "
                    "{\"const\": \"%s\"}}}, \"then\": " REF("%s") "}",
                    i > 0 ? "," : "", name, name);
    }
    text_format(out, "\n    ]");
}

void catalog_schema(Text *out) {
    text_format(out, "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
                     "  \"title\": \"pourtrait scene\",\n  ");
    add_table(&SCENE_KEYS, out);
    text_format(out, ",\n  \"definitions\": {\n%s", COMMON);
    KeyTables tables = catalog_tables();
    for (size_t i = 0; i < tables.count; i++) {
        const KeyTable *table = tables.items[i];
        if (table == &SCENE_KEYS) {
            continue;
        }
        text_format(out, ",\n    \"%s\": {", table->name);
        if (table == &OBJECT_KEYS) {
            text_format(out, "\"anyOf\": [" REF("deferred") ", {");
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
