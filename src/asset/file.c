#include "asset/file.h"

#include <string.h>

#include "asset/png_read.h"
#include "base/file.h"

enum { MOST_BYTES = 64 << 20, MOST_PIXELS = 40000000 };

static bool starts_with(const Bytes *bytes, const char *magic) {
    return bytes->count >= strlen(magic) && memcmp(bytes->items, magic, strlen(magic)) == 0;
}

static const char *other_format(const Bytes *bytes) {
    static const char *const FORMATS[][2] = {
        {"\xff\xd8\xff", "a JPEG file"}, {"GIF8", "a GIF file"}, {"RIFF", "a WebP file"},
        {"8BPS", "a Photoshop file"},    {"%PDF", "a PDF file"}, {"\x1f\x8b", "compressed"},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (starts_with(bytes, FORMATS[i][0])) {
            return FORMATS[i][1];
        }
    }
    return bytes->count == 0 ? "empty" : NULL;
}

bool asset_file_read(const char *path, const char *part, AssetFile *file, Error *error) {
    *file = (AssetFile){0};
    if (!file_read(path, MOST_BYTES, &file->bytes, error)) {
        return false;
    }
    const char *other = other_format(&file->bytes);
    if (other) {
        return error_set(error, ERROR_INPUT, "'%s' is %s; save it as a PNG or a plain SVG", path,
                         other);
    }
    if (starts_with(&file->bytes, "\x89PNG")) {
        if (part) {
            return error_set(error, ERROR_INPUT, "'%s' is a PNG, and only an SVG has parts", path);
        }
        return picture_decode_png(path, &file->bytes, MOST_PIXELS, &file->pixels, error);
    }
    file->svg = svg_parse(path, (const char *)file->bytes.items, file->bytes.count, error);
    file->part = file->svg && part ? svg_find_part(file->svg, part, error) : NULL;
    return file->svg && (!part || file->part);
}

void asset_file_free(AssetFile *file) {
    picture_free(&file->pixels);
    svg_free(file->svg);
    ARRAY_FREE(&file->bytes);
}
