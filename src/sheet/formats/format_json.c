// The three JSON formats, which all describe a frame as TexturePacker does.
#include <string.h>

#include "sheet/formats/formats.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static const char *comma(size_t index) {
    return index > 0 ? "," : "";
}

static void put_rectangles(const SheetListing *listing, const Cursor *cursor) {
    const SheetClip *clip = cursor->clip;
    const Patch place = cursor->frame->place, trim = cursor->frame->trim;
    text_format(
        listing->out,
        "\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": false, "
        "\"trimmed\": %s, \"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
        "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"anchor\": {\"x\": %.9g, \"y\": %.9g}",
        place.x, place.y, place.width, place.height,
        truth(trim.width != clip->width || trim.height != clip->height), trim.x, trim.y, trim.width,
        trim.height, clip->width, clip->height, clip->anchor.x, clip->anchor.y);
}

static void put_image(const SheetListing *listing, uint32_t page) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out,
                "    \"image\": %s,\n    \"format\": \"RGBA8888\",\n"
                "    \"size\": {\"w\": %d, \"h\": %d},\n    \"scale\": \"%g\"",
                listing_quoted(listing, listing_image(listing, page)),
                sheet->pages.items[page].width, sheet->pages.items[page].height, sheet->scale);
}

static void open_meta(const SheetListing *listing) {
    text_format(listing->out,
                "  \"meta\": {\n    \"app\": \"pourtrait\",\n    \"version\": \"1\",\n"
                "    \"premultipliedAlpha\": %s",
                truth(listing->sheet->options.premultiplied));
}

// A clip that is split is listed with the first page, which loads the others.
static uint32_t home_of(const Sheet *sheet, const SheetClip *clip) {
    const uint32_t page = sheet_clip_page(sheet, clip);
    return page == SHEET_SPLIT ? 0 : page;
}

static const char *quoted_frame(const SheetListing *listing, const SheetClip *clip, size_t index) {
    return listing_quoted(listing, sheet_frame_name(listing->arena, clip->name, index));
}

static void put_animations(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out, "  \"animations\": {");
    for (size_t c = 0, listed = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        if (home_of(sheet, clip) == listing->page) {
            text_format(listing->out, "%s\n    %s: [", comma(listed++),
                        listing_quoted(listing, clip->name));
            for (size_t i = 0; i < clip->count; i++) {
                text_format(listing->out, "%s%s", i > 0 ? ", " : "",
                            quoted_frame(listing, clip, i));
            }
            text_format(listing->out, "]");
        }
    }
    text_format(listing->out, "\n  },\n");
}

static void put_contents(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out, ",\n    \"clips\": {");
    for (size_t c = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        text_format(listing->out,
                    "%s\n      %s: {\"frames\": %zu, \"fps\": %.9g, \"loop\": %s, \"page\": %u}",
                    comma(c), listing_quoted(listing, clip->name), clip->count, clip->fps,
                    truth(clip->loop), home_of(sheet, clip));
    }
    text_format(listing->out, "\n    }");
    for (size_t page = 1; page < sheet->pages.count; page++) {
        const char *file = sheet_file_name(listing->arena, sheet->stem, page, listing->ending);
        text_format(listing->out, "%s%s%s", page == 1 ? ",\n    \"related_multi_packs\": [" : ", ",
                    listing_quoted(listing, file), page + 1 == sheet->pages.count ? "]" : "");
    }
}

// In the words of Phaser's loader for grids.
static void put_grid(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out,
                ",\n    \"grid\": {\"frameWidth\": %d, \"frameHeight\": %d, \"margin\": %d, "
                "\"spacing\": %d, \"columns\": %d}",
                sheet->clips.items[0].width, sheet->clips.items[0].height, sheet->options.extrude,
                2 * sheet->options.extrude + sheet->options.padding,
                sheet->pages.items[listing->page].columns);
}

void json_hash_write(const SheetListing *listing) {
    text_format(listing->out, "{\n  \"frames\": {");
    for (Cursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        text_format(listing->out, "%s\n    %s: {", comma(cursor.number),
                    listing_quoted(listing, cursor.name));
        put_rectangles(listing, &cursor);
        text_format(listing->out, "}");
    }
    text_format(listing->out, "\n  },\n");
    put_animations(listing);
    open_meta(listing);
    text_format(listing->out, ",\n");
    put_image(listing, listing->page);
    if (listing->sheet->options.layout == SHEET_GRID) {
        put_grid(listing);
    }
    // PixiJS would wait for ever on pages that named each other.
    if (listing->page == 0) {
        put_contents(listing);
    }
    text_format(listing->out, "\n  }\n}\n");
}

// For load.animation(), with the texture loaded under the sheet's own name.
static void put_phaser_anims(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    const char *texture = listing_quoted(listing, sheet->stem);
    text_format(listing->out, "  \"anims\": [");
    for (size_t c = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        // Phaser has one set of animations for all textures, so each pass needs names of its own.
        const char *key = sheet->pass
                              ? arena_format(listing->arena, "%s.%s", clip->name, sheet->pass)
                              : clip->name;
        text_format(listing->out,
                    "%s\n    {\"key\": %s, \"frameRate\": %.9g, \"repeat\": %d, "
                    "\"defaultTextureKey\": %s, \"frames\": [",
                    comma(c), listing_quoted(listing, key), clip->fps, clip->loop ? -1 : 0,
                    texture);
        for (size_t i = 0; i < clip->count; i++) {
            text_format(listing->out, "%s{\"frame\": %s}", i > 0 ? ", " : "",
                        quoted_frame(listing, clip, i));
        }
        text_format(listing->out, "]}");
    }
    text_format(listing->out, "\n  ],\n");
}

void phaser_write(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out, "{\n  \"textures\": [");
    for (uint32_t page = 0; page < sheet->pages.count; page++) {
        text_format(listing->out, "%s{\n", page > 0 ? ", " : "");
        put_image(listing, page);
        if (sheet->normals) {
            const char *file = sheet_file_name(listing->arena, sheet->normals, page, ".png");
            text_format(listing->out, ",\n    \"normalMap\": %s", listing_quoted(listing, file));
        }
        text_format(listing->out, ",\n    \"frames\": [");
        for (Cursor cursor = {0}; listing_next(listing, page, &cursor);) {
            text_format(listing->out, "%s\n      {\"filename\": %s, ", comma(cursor.number),
                        listing_quoted(listing, cursor.name));
            put_rectangles(listing, &cursor);
            text_format(listing->out, "}");
        }
        text_format(listing->out, "\n    ]\n  }");
    }
    text_format(listing->out, "],\n");
    put_phaser_anims(listing);
    open_meta(listing);
    text_format(listing->out, "\n  }\n}\n");
}

// Whole milliseconds, which add up to the clip's length.
static int32_t duration_of(const Cursor *cursor) {
    const double step = 1000 / cursor->clip->fps, index = (double)cursor->index;
    return (int32_t)maths_max(round((index + 1) * step) - round(index * step), 1);
}

void aseprite_write(const SheetListing *listing) {
    Text tags = {0};
    text_append(&tags, "", 0);
    text_format(listing->out, "{\n  \"frames\": [");
    for (Cursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        // Phaser finds a tag's frames by their numbers, so those must be their names.
        text_format(listing->out, "%s\n    {\"filename\": \"%zu\", ", comma(cursor.number),
                    cursor.number);
        put_rectangles(listing, &cursor);
        text_format(listing->out, ", \"duration\": %d}", duration_of(&cursor));
        if (cursor.index == 0) {
            text_format(&tags,
                        "%s\n      {\"name\": %s, \"from\": %zu, \"to\": %zu, \"direction\": "
                        "\"forward\"%s}",
                        comma(cursor.number), listing_quoted(listing, cursor.clip->name),
                        cursor.number, cursor.number + cursor.clip->count - 1,
                        cursor.clip->loop ? "" : ", \"repeat\": \"1\"");
        }
    }
    text_format(listing->out, "\n  ],\n");
    open_meta(listing);
    text_format(listing->out, ",\n");
    put_image(listing, listing->page);
    text_format(
        listing->out,
        ",\n    \"frameTags\": [%s\n    ],\n    \"layers\": [],\n    \"slices\": []\n  }\n}\n",
        tags.items);
    ARRAY_FREE(&tags);
}

// `part` is what only one of the three formats has.
static bool refers(const SheetListing *listing, const char *text, uint32_t page, const char *part) {
    return strstr(text, "\n    \"app\": \"pourtrait\",") && strstr(text, part) &&
           listing_holds(listing, text,
                         "\"image\": ", listing_quoted(listing, listing_image(listing, page)), ",");
}

bool json_hash_refers(const SheetListing *listing, const char *text, uint32_t page) {
    const bool first = strstr(text, "\n    \"clips\": {") != NULL;
    const char *other =
        sheet_file_name(listing->arena, listing->sheet->stem, page, listing->ending);
    return first == (listing->page == 0) &&
           refers(listing, text, listing->page, "\n  \"animations\": {") &&
           (page == listing->page || strstr(text, listing_quoted(listing, other)));
}

bool phaser_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return refers(listing, text, page, "\n  \"textures\": [");
}

bool aseprite_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return refers(listing, text, page, "\n    \"frameTags\": [");
}
