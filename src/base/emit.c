#include "base/emit.h"

#include <stdbool.h>
#include <string.h>

#include "base/escape.h"

static bool ends_in_value(const Text *out) {
    return out->count > 0 && !strchr("{[ \n", out->items[out->count - 1]);
}

void emit_value(Text *out, const char *key, const char *json) {
    text_append(out, ", ", ends_in_value(out) ? 2 : 0);
    if (key) {
        escape_json(out, key);
        text_append(out, ": ", 2);
    }
    text_append(out, json, strlen(json));
}

void emit_string(Text *out, const char *key, const char *utf8) {
    emit_value(out, key, "");
    escape_json(out, utf8);
}

void emit_open(Text *out, const char *key, char bracket) {
    emit_value(out, key, (char[]){bracket, '\0'});
}

void emit_close(Text *out, char bracket) {
    text_append(out, &bracket, 1);
}

void emit_line(Text *out, int32_t indent) {
    text_format(out, "%s\n%*s", ends_in_value(out) ? "," : "", indent, "");
}

void emit_close_line(Text *out, int32_t indent, char bracket) {
    text_format(out, "\n%*s%c", indent, "", bracket);
}
