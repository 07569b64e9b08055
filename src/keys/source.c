#include "keys/source.h"

#include <string.h>

#include "base/utf8.h"

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0];
}

// A lone surrogate or an odd last byte comes out as bytes that are not UTF-8, and is reported so.
static void convert_utf16(const uint8_t *bytes, size_t count, bool big_endian, Text *out) {
    for (size_t i = 0; i + 1 < count; i += 2) {
        uint32_t code = utf16_unit(bytes + i, big_endian);
        if (i + 3 < count && utf16_join(code, utf16_unit(bytes + i + 2, big_endian), &code)) {
            i += 2;
        }
        utf8_append(out, code);
    }
    text_append(out, "\xff", count % 2);
}

static void convert(const char *bytes, size_t count, Text *out) {
    const uint8_t *raw = (const uint8_t *)bytes;
    if (count >= 2 && ((raw[0] == 0xfe && raw[1] == 0xff) || (raw[0] == 0 && raw[1] != 0))) {
        convert_utf16(raw, count, true, out);
    } else if (count >= 2 && ((raw[0] == 0xff && raw[1] == 0xfe) || (raw[0] != 0 && raw[1] == 0))) {
        convert_utf16(raw, count, false, out);
    } else {
        text_append(out, bytes, count);
    }
}

// YAML ends a line at NEL and at Unicode's line and paragraph separators too.
static bool ends_line(uint32_t code) {
    return code == '\n' || code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029;
}

static const char *fault_of(uint32_t code, bool indenting) {
    if (code == UTF8_INVALID) {
        return "this is not UTF-8 or UTF-16 text; save the file as UTF-8";
    }
    if ((code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0)) {
        return "a scene is text, and cannot hold this control character";
    }
    if (indenting && (code == 0xa0 || code == 0x202f || code == 0x3000)) {
        return "this line is indented with a no-break or wide space; use plain spaces";
    }
    return NULL;
}

Source *source_create(Report *report, const char *path, const char *bytes, size_t count) {
    Arena *arena = &report->arena;
    Text raw = {0};
    convert(bytes, count, &raw);
    Source *source = arena_alloc(arena, 1, sizeof *source);
    char *text = arena_alloc(arena, raw.count + 1, 1);
    ARRAY(uint32_t) lines = {0};
    ARRAY_PUSH(&lines, 0);
    const char *fault = NULL;
    Span here = {source, 0, 0, 1}, fault_at = here;
    bool indenting = true;
    for (size_t i = 0, size = 0; i < raw.count; i += size) {
        const uint32_t code = utf8_decode(raw.items + i, &size);
        if ((code == 0xfeff && here.column == 0) || (code == '\r' && raw.items[i + 1] == '\n')) {
            continue;
        }
        if (ends_line(code)) {
            text[source->length++] = '\n';
            ARRAY_PUSH(&lines, (uint32_t)source->length);
            here = (Span){source, here.line + 1, 0, 1};
            indenting = true;
            continue;
        }
        if (!fault) {
            fault = fault_of(code, indenting);
            fault_at = here;
        }
        memcpy(text + source->length, raw.items + i, size);
        source->length += size;
        here.column++;
        indenting = indenting && code == ' ';
    }
    const char *slash = strrchr(path, '/');
    source->label = arena_format(arena, "%s", path);
    source->folder = arena_format(arena, "%.*s", slash ? (int32_t)(slash + 1 - path) : 0, path);
    source->text = text;
    source->lines = arena_copy(arena, lines.items, lines.count, sizeof *lines.items);
    source->line_count = (uint32_t)lines.count;
    source->order = report->sources++;
    ARRAY_FREE(&lines);
    ARRAY_FREE(&raw);
    if (fault) {
        report_error(report, fault_at, "%s", fault);
    }
    return fault ? NULL : source;
}

const char *source_text_at(Span span) {
    if (!span.source || span.line >= span.source->line_count) {
        return "";
    }
    const char *text = span.source->text + span.source->lines[span.line];
    for (size_t column = 0, size = 0; column < span.column && *text && *text != '\n'; column++) {
        utf8_decode(text, &size);
        text += size;
    }
    return text;
}
