#include "golden/report/dom.h"

#include "base/escape.h"

json_object *dom_put(json_object *parent, const char *key, json_object *value) {
    if (!value || (parent && (key ? json_object_object_add(parent, key, value)
                                  : json_object_array_add(parent, value)) != 0)) {
        mem_exhausted();
    }
    return value;
}

void dom_put_text(json_object *parent, const char *key, const char *text) {
    if (text) {
        Text valid = {0};
        escape_utf8(&valid, text);
        dom_put(parent, key, json_object_new_string(valid.items));
        ARRAY_FREE(&valid);
    }
}

void dom_print(json_object *root, Text *out) {
    const char *text = json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!text) {
        mem_exhausted();
    }
    text_format(out, "%s\n", text);
    json_object_put(root);
}

json_object *dom_parse(const char *path, const Bytes *file, Error *error) {
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        mem_exhausted();
    }
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *root =
        json_tokener_parse_ex(tokener, (const char *)file->items, (int32_t)file->count + 1);
    if (!root) {
        error_set(error, ERROR_INPUT, "cannot read '%s' as JSON, at byte %zu: %s", path,
                  json_tokener_get_parse_end(tokener),
                  json_tokener_error_desc(json_tokener_get_error(tokener)));
    }
    json_tokener_free(tokener);
    return root;
}
