#include "support/json.h"

#include <stdlib.h>
#include <string.h>

static Report report;

const Node *json_read(const char *path) {
    size_t size = 0;
    const char *text = sandbox_read(path, &size);
    const Source *source = source_create(&report, path, text, size);
    assert_non_null(source);
    const Node *root = node_parse(&report, source, 0);
    assert_non_null(root);
    assert_int_equal(report.errors, 0);
    return root;
}

void json_forget(void) {
    report_free(&report);
    report = (Report){0};
}

const Node *json_at(const Node *node, const char *path) {
    for (const char *next = path; *next; next += *next == '.') {
        const int length = (int)strcspn(next, ".");
        const char *key = arena_format(&report.arena, "%.*s", length, next);
        const size_t index = strtoul(key, NULL, 10);
        const Node *found = node->kind != NODE_LIST ? node_get(node, key)
                            : index < node->count   ? node->items[index]
                                                    : NULL;
        if (!found) {
            fail_msg("there is no '%s' on the way to '%s'", key, path);
            abort();
        }
        node = found;
        next += length;
    }
    return node;
}

const char *json_text(const Node *node, const char *path) {
    return json_at(node, path)->text;
}

double json_number(const Node *node, const char *path) {
    char *rest = NULL;
    const char *text = json_text(node, path);
    const double number = strtod(text, &rest);
    assert_true(rest > text && !*rest);
    return number;
}

const char *json_keys(const Node *map) {
    const char *keys = "";
    for (size_t i = 0; i < map->count; i++) {
        keys = sandbox_format("%s%s%s", keys, i > 0 ? " " : "", node_key(map, i)->text);
    }
    return keys;
}
