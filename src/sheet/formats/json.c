// The three JSON formats, which all describe a frame as TexturePacker does.
#include <string.h>

#include "base/json_tree.h"
#include "sheet/formats/formats.h"

static void put_size(json_object *out, int32_t width, int32_t height) {
    tree_number(out, "w", width);
    tree_number(out, "h", height);
}

static json_object *put_point(json_object *out, const char *key, double x, double y) {
    json_object *point = tree_map(out, key);
    tree_number(point, "x", x);
    tree_number(point, "y", y);
    return point;
}

static void put_rectangles(json_object *out, const FrameCursor *cursor) {
    const SheetClip *clip = cursor->clip;
    const Patch place = cursor->frame->place, trim = cursor->frame->trim;
    put_size(put_point(out, "frame", place.x, place.y), place.width, place.height);
    tree_bool(out, "rotated", false);
    tree_bool(out, "trimmed", trim.width != clip->width || trim.height != clip->height);
    put_size(put_point(out, "spriteSourceSize", trim.x, trim.y), trim.width, trim.height);
    put_size(tree_map(out, "sourceSize"), clip->width, clip->height);
    put_point(out, "anchor", clip->anchor.x, clip->anchor.y);
}

static void put_image(json_object *out, const SheetListing *listing, uint32_t page) {
    const Sheet *sheet = listing->sheet;
    tree_text(out, "image", listing_image(listing, page));
    tree_text(out, "format", "RGBA8888");
    put_size(tree_map(out, "size"), sheet->pages.items[page].width,
             sheet->pages.items[page].height);
    tree_text(out, "scale", arena_format(listing->arena, "%g", sheet->scale));
}

static json_object *put_meta(json_object *root, const Sheet *sheet) {
    json_object *meta = tree_map(root, "meta");
    tree_text(meta, "app", "pourtrait");
    tree_text(meta, "version", "1");
    tree_bool(meta, "premultipliedAlpha", sheet->options.premultiplied);
    return meta;
}

// A clip that is split is listed with the first page, which loads the others.
static uint32_t home_of(const Sheet *sheet, const SheetClip *clip) {
    const uint32_t page = sheet_clip_page(sheet, clip);
    return page == SHEET_SPLIT ? 0 : page;
}

static void put_animations(json_object *out, const SheetListing *listing) {
    for (size_t c = 0; c < listing->sheet->clips.count; c++) {
        const SheetClip *clip = &listing->sheet->clips.items[c];
        if (home_of(listing->sheet, clip) == listing->page) {
            json_object *names = tree_list(out, clip->name);
            for (size_t i = 0; i < clip->count; i++) {
                tree_text(names, NULL, sheet_frame_name(listing->arena, clip->name, i));
            }
            tree_one_line(names);
        }
    }
}

static void put_contents(json_object *meta, const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    json_object *clips = tree_map(meta, "clips");
    for (size_t c = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        json_object *out = tree_map(clips, clip->name);
        tree_number(out, "frames", (double)clip->count);
        tree_number(out, "fps", clip->fps);
        tree_bool(out, "loop", clip->loop);
        tree_number(out, "page", home_of(sheet, clip));
    }
    json_object *others = sheet->pages.count > 1 ? tree_list(meta, "related_multi_packs") : NULL;
    for (size_t page = 1; page < sheet->pages.count; page++) {
        tree_text(others, NULL,
                  sheet_file_name(listing->arena, sheet->stem, page, listing->ending));
    }
}

// In the words of Phaser's loader for grids.
static void put_grid(json_object *out, const Sheet *sheet, uint32_t page) {
    tree_number(out, "frameWidth", sheet->clips.items[0].width);
    tree_number(out, "frameHeight", sheet->clips.items[0].height);
    tree_number(out, "margin", sheet->options.extrude);
    tree_number(out, "spacing", 2 * sheet->options.extrude + sheet->options.padding);
    tree_number(out, "columns", sheet->pages.items[page].columns);
}

void texturepacker_write(const SheetListing *listing) {
    json_object *root = tree_map(NULL, NULL), *frames = tree_map(root, "frames");
    for (FrameCursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        json_object *frame = tree_map(frames, cursor.name);
        put_rectangles(frame, &cursor);
        tree_one_line(frame);
    }
    put_animations(tree_map(root, "animations"), listing);
    json_object *meta = put_meta(root, listing->sheet);
    put_image(meta, listing, listing->page);
    if (listing->sheet->options.layout == SHEET_GRID) {
        put_grid(tree_map(meta, "grid"), listing->sheet, listing->page);
    }
    // PixiJS would wait for ever on pages that named each other.
    if (listing->page == 0) {
        put_contents(meta, listing);
    }
    tree_finish(root, listing->out);
}

// For load.animation(), with the texture loaded under the sheet's own name.
static void put_phaser_anim(json_object *out, const SheetListing *listing, const SheetClip *clip) {
    const char *pass = listing->sheet->pass;
    // Phaser has one set of animations for all textures, so each pass needs names of its own.
    tree_text(out, "key",
              pass ? arena_format(listing->arena, "%s.%s", clip->name, pass) : clip->name);
    tree_number(out, "frameRate", clip->fps);
    tree_number(out, "repeat", clip->loop ? -1 : 0);
    tree_text(out, "defaultTextureKey", listing->sheet->stem);
    json_object *frames = tree_list(out, "frames");
    for (size_t i = 0; i < clip->count; i++) {
        tree_text(tree_map(frames, NULL), "frame", sheet_frame_name(listing->arena, clip->name, i));
    }
    tree_one_line(out);
}

void phaser_write(const SheetListing *listing) {
    const Sheet *sheet = listing->sheet;
    json_object *root = tree_map(NULL, NULL), *textures = tree_list(root, "textures");
    for (uint32_t page = 0; page < sheet->pages.count; page++) {
        json_object *texture = tree_map(textures, NULL);
        put_image(texture, listing, page);
        if (sheet->normals) {
            tree_text(texture, "normalMap",
                      sheet_file_name(listing->arena, sheet->normals, page, ".png"));
        }
        json_object *frames = tree_list(texture, "frames");
        for (FrameCursor cursor = {0}; listing_next(listing, page, &cursor);) {
            json_object *frame = tree_map(frames, NULL);
            tree_text(frame, "filename", cursor.name);
            put_rectangles(frame, &cursor);
            tree_one_line(frame);
        }
    }
    json_object *anims = tree_list(root, "anims");
    for (size_t c = 0; c < sheet->clips.count; c++) {
        put_phaser_anim(tree_map(anims, NULL), listing, &sheet->clips.items[c]);
    }
    put_meta(root, sheet);
    tree_finish(root, listing->out);
}

// Whole milliseconds, which add up to the clip's length.
static double duration_of(const FrameCursor *cursor) {
    const double step = 1000 / cursor->clip->fps, index = (double)cursor->index;
    return maths_max(round((index + 1) * step) - round(index * step), 1);
}

static void put_tag(json_object *out, const FrameCursor *first) {
    tree_text(out, "name", first->clip->name);
    tree_number(out, "from", (double)first->number);
    tree_number(out, "to", (double)(first->number + first->clip->count - 1));
    tree_text(out, "direction", "forward");
    if (!first->clip->loop) {
        tree_text(out, "repeat", "1");
    }
}

void aseprite_write(const SheetListing *listing) {
    json_object *root = tree_map(NULL, NULL), *frames = tree_list(root, "frames");
    json_object *meta = put_meta(root, listing->sheet);
    put_image(meta, listing, listing->page);
    json_object *tags = tree_list(meta, "frameTags");
    for (FrameCursor cursor = {0}; listing_next(listing, listing->page, &cursor);) {
        json_object *frame = tree_map(frames, NULL);
        // Phaser finds a tag's frames by their numbers, so those must be their names.
        tree_text(frame, "filename", arena_format(listing->arena, "%zu", cursor.number));
        put_rectangles(frame, &cursor);
        tree_number(frame, "duration", duration_of(&cursor));
        tree_one_line(frame);
        if (cursor.index == 0) {
            put_tag(tree_map(tags, NULL), &cursor);
        }
    }
    tree_list(meta, "layers");
    tree_list(meta, "slices");
    tree_finish(root, listing->out);
}

// Whether the text has a value at a JSON pointer, and it is `wanted` unless that is NULL.
static bool has(const char *text, const char *pointer, const char *wanted) {
    json_object *root = json_tokener_parse(text), *value = NULL;
    const bool found = root && json_pointer_get(root, pointer, &value) == 0 && value &&
                       (!wanted || strcmp(json_object_get_string(value), wanted) == 0);
    json_object_put(root);
    return found;
}

static bool names_image(const SheetListing *listing, const char *text, const char *pointer,
                        uint32_t page) {
    return has(text, "/meta/app", "pourtrait") && has(text, pointer, listing_image(listing, page));
}

bool texturepacker_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return names_image(listing, text, "/meta/image", listing->page) &&
           has(text, "/animations", NULL) &&
           has(text, "/meta/clips", NULL) == (listing->page == 0) &&
           (page == listing->page ||
            has(text, arena_format(listing->arena, "/meta/related_multi_packs/%u", page - 1),
                NULL));
}

bool phaser_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return names_image(listing, text, arena_format(listing->arena, "/textures/%u/image", page),
                       page);
}

bool aseprite_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return names_image(listing, text, "/meta/image", page) && has(text, "/meta/frameTags", NULL);
}
