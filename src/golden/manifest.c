#include "golden/manifest.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "keys/node.h"

enum { VERSION = 1 };

// NULL if there is none.
static const char *text_of(Manifest *manifest, const Node *map, const char *key) {
    const Node *value = node_get(map, key);
    return value && value->kind == NODE_SCALAR ? arena_format(&manifest->arena, "%s", value->text)
                                               : NULL;
}

static uint64_t number_of(const Node *map, const char *key, int32_t base) {
    const Node *value = node_get(map, key);
    return value ? strtoull(value->text, NULL, base) : 0;
}

static int32_t by_name(const void *a, const void *b) {
    return strcmp(((const Record *)a)->name, ((const Record *)b)->name);
}

static void take_fields(const Node *root, const Node *pictures, Manifest *manifest) {
    for (size_t i = 0; i < BUILD_PART_COUNT; i++) {
        manifest->versions[i] = text_of(manifest, node_get(root, "drawn_by"), BUILD_PARTS[i]);
    }
    manifest->scene = text_of(manifest, root, "scene");
    manifest->scene_hash = number_of(root, "scene_hash", 16);
    manifest->fonts = text_of(manifest, root, "fonts");
    manifest->fonts_hash = number_of(root, "fonts_hash", 16);
    manifest->failed = text_of(manifest, root, "failed");
    manifest->against = number_of(root, "against", 16);
    manifest->options = text_of(manifest, root, "options");
    manifest->frames = text_of(manifest, root, "frames");
    const Node *at = node_get(root, "at");
    for (size_t i = 0; i < node_item_count(at); i++) {
        ARRAY_PUSH(&manifest->at, arena_format(&manifest->arena, "%s", node_item(at, i)->text));
    }
    for (size_t i = 0; i < pictures->count; i++) {
        const Node *hashes = node_value(pictures, i);
        ARRAY_PUSH(&manifest->records,
                   (Record){arena_format(&manifest->arena, "%s", node_key(pictures, i)->text),
                            number_of(hashes, "state", 16), number_of(hashes, "motion", 16),
                            number_of(hashes, "pixels", 16)});
    }
}

// A merge conflict spoils the whole but leaves lines as they were written.
static void salvage(const char *text, Manifest *manifest) {
    for (const char *next = text; *next; next += strspn(next, "\n")) {
        const size_t length = strcspn(next, "\n");
        char line[1024], word[sizeof line];
        snprintf(line, sizeof line, "%.*s", (int32_t)length, next);
        int32_t end = 0;
        if (sscanf(line, " \"%1023[^\"]\": {\"state\"%n", word, &end) == 1 && end > 0) {
            ARRAY_PUSH(&manifest->records,
                       (Record){.name = arena_format(&manifest->arena, "%s", word)});
        } else if (sscanf(line, " \"scene\": \"%1023[^\"]", word) == 1) {
            manifest->scene = arena_format(&manifest->arena, "%s", word);
        }
        next += length;
    }
}

// Ours may be cut short anywhere, or hold a merge conflict.
static bool looks_like_ours(const char *text) {
    static const char START[] = "{\n  \"version\": 1,\n  \"drawn_by\"";
    return strstr(text, "\"drawn_by\"") || strncmp(text, "<<<<<<<", 7) == 0 ||
           strncmp(text, START, strlen(text)) == 0;
}

static bool parse(const char *path, const Bytes *file, Manifest *manifest, Error *error) {
    Report report = {0};
    const Source *source = source_create(&report, path, (const char *)file->items, file->count);
    const Node *root = source ? node_parse(&report, source, 0) : NULL;
    const Node *pictures = node_get(root, "pictures");
    const uint64_t version = number_of(root, "version", 10);
    const bool ours = looks_like_ours((const char *)file->items);
    const bool sound =
        ours && report.errors == 0 && version == VERSION && pictures && pictures->kind == NODE_MAP;
    if (sound) {
        take_fields(root, pictures, manifest);
    } else if (!ours) {
        error_set(error, ERROR_INPUT,
                  "'%s' was not written by pourtrait; move it, or choose another --golden folder",
                  path);
    } else if (version > VERSION) {
        error_set(error, ERROR_INPUT,
                  "'%s' is of version %" PRIu64
                  ", and this pourtrait reads version %d; get a newer one",
                  path, version, VERSION);
    } else {
        manifest->damaged = true;
        salvage((const char *)file->items, manifest);
        error_set(error, ERROR_INPUT,
                  "'%s' is damaged; restore it, or store the goldens again with --update and "
                  "either --at or --frames",
                  path);
    }
    if (manifest->records.count > 0) {
        qsort(manifest->records.items, manifest->records.count, sizeof(Record), by_name);
    }
    report_free(&report);
    return sound;
}

bool manifest_read_file(const char *path, Manifest *manifest, Error *error) {
    *manifest = (Manifest){.exists = access(path, F_OK) == 0};
    Bytes file = {0};
    const bool read = !manifest->exists || (file_read(path, NODE_MOST_BYTES, &file, error) &&
                                            parse(path, &file, manifest, error));
    ARRAY_FREE(&file);
    return read;
}

bool manifest_read(const char *folder, Manifest *manifest, Error *error) {
    char *path = folder_join(folder, MANIFEST_NAME);
    const bool read = manifest_read_file(path, manifest, error);
    mem_free(path);
    return read;
}

static void append_text(Text *out, const char *key, const char *value) {
    if (value && value[0]) {
        text_format(out, "  \"%s\": ", key);
        escape_json(out, value);
        text_format(out, ",\n");
    }
}

static void append_hash(Text *out, const char *key, uint64_t hash) {
    text_format(out, "  \"%s\": \"%016" PRIx64 "\",\n", key, hash);
}

bool manifest_write_file(const char *path, const Manifest *manifest, Error *error) {
    Text out = {0};
    text_format(&out, "{\n  \"version\": %d,\n  \"drawn_by\": {", VERSION);
    for (size_t i = 0; i < BUILD_PART_COUNT; i++) {
        if (manifest->versions[i]) {
            text_format(&out, "%s\"%s\": ", out.items[out.count - 1] == '{' ? "" : ", ",
                        BUILD_PARTS[i]);
            escape_json(&out, manifest->versions[i]);
        }
    }
    text_format(&out, "},\n");
    append_text(&out, "scene", manifest->scene);
    append_hash(&out, "scene_hash", manifest->scene_hash);
    if (manifest->fonts_hash != 0) {
        append_text(&out, "fonts", manifest->fonts);
        append_hash(&out, "fonts_hash", manifest->fonts_hash);
    }
    if (manifest->failed) {
        append_text(&out, "failed", manifest->failed);
        append_hash(&out, "against", manifest->against);
    }
    append_text(&out, "options", manifest->options);
    append_text(&out, "frames", manifest->frames);
    for (size_t i = 0; i < manifest->at.count; i++) {
        text_format(&out, "%s", i == 0 ? "  \"at\": [" : ", ");
        escape_json(&out, manifest->at.items[i]);
    }
    text_format(&out, "%s  \"pictures\": {", manifest->at.count > 0 ? "],\n" : "");
    for (size_t i = 0; i < manifest->records.count; i++) {
        const Record *record = &manifest->records.items[i];
        text_format(&out, "%s\n    ", i > 0 ? "," : "");
        escape_json(&out, record->name);
        text_format(&out,
                    ": {\"state\": \"%016" PRIx64 "\", \"motion\": \"%016" PRIx64
                    "\", \"pixels\": \"%016" PRIx64 "\"}",
                    record->state, record->motion, record->pixels);
    }
    text_format(&out, "\n  }\n}\n");
    const bool written = file_write(path, out.items, out.count, error);
    ARRAY_FREE(&out);
    return written;
}

bool manifest_write(const char *folder, const Manifest *manifest, Error *error) {
    char *path = folder_join(folder, MANIFEST_NAME);
    const bool written = manifest_write_file(path, manifest, error);
    mem_free(path);
    return written;
}

void manifest_free(Manifest *manifest) {
    ARRAY_FREE(&manifest->at);
    ARRAY_FREE(&manifest->records);
    arena_free(&manifest->arena);
}

const char *manifest_path(Arena *arena, const char *path) {
    Text text = {0};
    text_append(&text, "", 0);
    for (const uint8_t *next = (const uint8_t *)path; *next; next++) {
        text_format(&text, *next < ' ' || *next > '~' || *next == '%' ? "%%%02X" : "%c", *next);
    }
    const char *kept = arena_format(arena, "%s", text.items);
    ARRAY_FREE(&text);
    return kept;
}

const char *manifest_path_decoded(Arena *arena, const char *text) {
    char *path = arena_alloc(arena, strlen(text) + 1, 1);
    for (char *out = path; *text; out++) {
        const bool coded =
            text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        *out = (char)(coded ? strtol((const char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += coded ? 3 : 1;
    }
    return path;
}

uint64_t manifest_digest(const Manifest *manifest) {
    uint64_t sum = 0;
    for (size_t i = 0; i < manifest->records.count; i++) {
        const Record *record = &manifest->records.items[i];
        if (record->pixels != 0) {
            sum += hash_bytes(hash_mix(record->state, record->pixels), record->name,
                              strlen(record->name));
        }
    }
    return sum;
}

const Record *manifest_find(const Manifest *manifest, const char *name) {
    return manifest->records.count == 0 ? NULL
                                        : bsearch(&(Record){.name = name}, manifest->records.items,
                                                  manifest->records.count, sizeof(Record), by_name);
}
