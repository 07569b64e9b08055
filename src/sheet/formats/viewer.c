#include "sheet/formats/viewer.h"

#include <string.h>

#include "base/embed.h"
#include "base/escape.h"
#include "sheet/page.h"

EMBED(viewer_page, "sheet/formats/viewer.html");

// JSON in which nothing can end the <script> element that holds it.
static void put_string(Text *out, const char *utf8) {
    Text json = {0};
    escape_json(&json, utf8);
    for (size_t i = 0; i < json.count; i++) {
        const bool opens = json.items[i] == '<';
        text_append(out, opens ? "\\u003c" : json.items + i, opens ? strlen("\\u003c") : 1);
    }
    ARRAY_FREE(&json);
}

// Browsers take every PNG to have straight alpha.
static void put_page(const BundleFile *file, Text *out) {
    Bytes straight = {0};
    if (file->sheet->options.premultiplied) {
        size_t used = 0;
        Picture texels = sheet_page_compose(file->sheet, file->page, false, &used);
        sheet_page_encode(file->sheet, file->page, &texels, NULL, &straight);
        picture_free(&texels);
    }
    const Bytes *png = straight.count > 0 ? &straight : &file->bytes;
    text_format(out, "%s\n{\"used\": %zu, \"bytes\": %zu, \"url\": \"data:image/png;base64,",
                file->page > 0 ? "," : "", file->used, file->bytes.count);
    escape_base64(out, png->items, png->count);
    text_format(out, "\"}");
    ARRAY_FREE(&straight);
}

static void put_clip(const Sheet *sheet, const SheetClip *clip, Text *out) {
    text_format(out, "%s\n{\"name\": ", clip->first > 0 ? "," : "");
    put_string(out, clip->name);
    text_format(out, ", \"fps\": %.9g, \"loop\": %s, \"width\": %d, \"height\": %d, \"frames\": [",
                clip->fps, clip->loop ? "true" : "false", clip->width, clip->height);
    for (size_t i = 0; i < clip->count; i++) {
        const SheetFrame *frame = &sheet->frames.items[clip->first + i];
        text_format(out, "%s[%u,%d,%d,%d,%d,%d,%d]", i > 0 ? "," : "", frame->page, frame->place.x,
                    frame->place.y, frame->place.width, frame->place.height, frame->trim.x,
                    frame->trim.y);
    }
    text_format(out, "]}");
}

static void put_sheet(const Bundle *bundle, const Sheet *sheet, Text *out) {
    text_format(out, "{\"name\": ");
    put_string(out, sheet->stem);
    text_format(out, ", \"scale\": %g, \"blocky\": %s, \"clips\": [", sheet->scale,
                sheet->blocky ? "true" : "false");
    for (size_t i = 0; i < sheet->clips.count; i++) {
        put_clip(sheet, &sheet->clips.items[i], out);
    }
    text_format(out, "], \"pages\": [");
    for (size_t i = 0; i < bundle->files.count; i++) {
        if (bundle->files.items[i].kind == BUNDLE_PAGE && bundle->files.items[i].sheet == sheet) {
            put_page(&bundle->files.items[i], out);
        }
    }
    text_format(out, "]}");
}

void viewer_write(const Bundle *bundle, const char *title, Text *out) {
    static const char PLACE[] = "SHEETS";
    const size_t size = EMBEDDED_SIZE(viewer_page);
    const char *place = memmem(viewer_page, size, PLACE, strlen(PLACE));
    const size_t before = (size_t)(place - viewer_page);
    text_append(out, viewer_page, before);
    text_format(out, "{\"title\": ");
    put_string(out, title);
    text_format(out, ", \"sheets\": [");
    for (size_t i = 0; i < bundle->sheets.count; i++) {
        text_format(out, "%s\n", i > 0 ? "," : "");
        put_sheet(bundle, bundle->sheets.items[i], out);
    }
    text_format(out, "]}");
    text_append(out, place + strlen(PLACE), size - before - strlen(PLACE));
}

bool viewer_is_ours(const char *text) {
    return strstr(text, "<title>Sprite sheet</title>") &&
           strstr(text, ", \"sheets\": [\n{\"name\": ");
}
