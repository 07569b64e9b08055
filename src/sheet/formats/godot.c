// A SpriteFrames resource of AtlasTextures. Its pages are named relative to it, so the files may
// lie in any folder of a project.
#include "sheet/formats/formats.h"

// What the two versions spell differently.
typedef struct Dialect {
    int32_t format;
    const char *texture;
    const char *quote;          // around an id
    const char *before, *after; // a frame's texture
    const char *name_mark;
} Dialect;

static void put_textures(const SheetListing *listing, const Dialect *dialect) {
    const Sheet *sheet = listing->sheet;
    const char *quote = dialect->quote;
    for (size_t page = 0; page < sheet->pages.count; page++) {
        text_format(listing->out, "[ext_resource type=\"%s\" path=%s id=%s%zu%s]\n",
                    dialect->texture, listing_quoted(listing, listing_image(listing, page)), quote,
                    page + 1, quote);
    }
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        const SheetClip *clip = &sheet->clips.items[frame->clip];
        const Patch place = frame->place, trim = frame->trim;
        text_format(listing->out,
                    "\n[sub_resource type=\"AtlasTexture\" id=%s%zu%s]\n"
                    "atlas = ExtResource(%s%u%s)\nregion = Rect2(%d, %d, %d, %d)\n"
                    "margin = Rect2(%d, %d, %d, %d)\n",
                    quote, i + 1, quote, quote, frame->page + 1, quote, place.x, place.y,
                    place.width, place.height, trim.x, trim.y, clip->width - trim.width,
                    clip->height - trim.height);
    }
}

static void put_resource(const SheetListing *listing, const Dialect *dialect) {
    const Sheet *sheet = listing->sheet;
    text_format(listing->out, "[gd_resource type=\"SpriteFrames\" load_steps=%zu format=%d]\n\n",
                sheet->pages.count + sheet->frames.count + 1, dialect->format);
    put_textures(listing, dialect);
    text_format(listing->out, "\n[resource]\nanimations = [");
    for (size_t c = 0; c < sheet->clips.count; c++) {
        const SheetClip *clip = &sheet->clips.items[c];
        text_format(listing->out, "%s{\n\"frames\": [", c > 0 ? ", " : "");
        for (size_t i = 0; i < clip->count; i++) {
            text_format(listing->out, "%s%sSubResource(%s%zu%s)%s", i > 0 ? ", " : "",
                        dialect->before, dialect->quote, clip->first + i + 1, dialect->quote,
                        dialect->after);
        }
        text_format(listing->out, "],\n\"loop\": %s,\n\"name\": %s%s,\n\"speed\": %.6f\n}",
                    clip->loop ? "true" : "false", dialect->name_mark,
                    listing_quoted(listing, clip->name), clip->fps);
    }
    text_format(listing->out, "]\n");
}

void godot4_write(const SheetListing *listing) {
    put_resource(listing,
                 &(Dialect){3, "Texture2D", "\"", "{\"duration\": 1.0, \"texture\": ", "}", "&"});
}

void godot3_write(const SheetListing *listing) {
    put_resource(listing, &(Dialect){2, "Texture", "", "", "", ""});
}

// Godot itself saves the path from the project's root, so a file that it has saved is not ours.
bool godot4_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return listing_holds(listing, text, "[ext_resource type=\"Texture2D\" path=",
                         listing_quoted(listing, listing_image(listing, page)), " id=");
}

bool godot3_refers(const SheetListing *listing, const char *text, uint32_t page) {
    return listing_holds(listing, text, "[ext_resource type=\"Texture\" path=",
                         listing_quoted(listing, listing_image(listing, page)), " id=");
}
