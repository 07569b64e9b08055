#include "sheet/formats/formats.h"

#include <string.h>

const SheetFormat SHEET_FORMATS[] = {
    {"json-hash", ".json", true, 0, texturepacker_write, texturepacker_refers},
    {"phaser", ".json", false, 0, phaser_write, phaser_refers},
    {"aseprite", ".json", true, NEEDS_WHOLE_CLIPS, aseprite_write, aseprite_refers},
    {"cocos", ".plist", true, NEEDS_EVEN_TRIM, cocos_write, cocos_refers},
    {"godot4", ".tres", false, 0, godot4_write, godot4_refers},
    {"godot3", ".tres", false, 0, godot3_write, godot3_refers},
    {"libgdx", ".atlas", false, NEEDS_PLAIN_NAMES, libgdx_write, libgdx_refers},
    {"unity", ".png.meta", true, NEEDS_LASTING_PAGES, unity_write, NULL},
    {"css", ".css", false, NEEDS_GRID, css_write, css_refers},
};
const size_t SHEET_FORMAT_COUNT = COUNT_OF(SHEET_FORMATS);

static const SheetFormat *first_in_need(uint32_t formats, SheetNeed need) {
    for (size_t i = 0; i < SHEET_FORMAT_COUNT; i++) {
        if (formats >> i & 1 && SHEET_FORMATS[i].needs & need) {
            return &SHEET_FORMATS[i];
        }
    }
    return NULL;
}

bool formats_need(uint32_t formats, SheetNeed need) {
    return first_in_need(formats, need) != NULL;
}

const char *formats_ending(Arena *arena, uint32_t formats, size_t format) {
    const SheetFormat *own = &SHEET_FORMATS[format];
    for (size_t i = 0; i < format; i++) {
        if (formats >> i & 1 && strcmp(SHEET_FORMATS[i].ending, own->ending) == 0) {
            return arena_format(arena, ".%s%s", own->name, own->ending);
        }
    }
    return own->ending;
}

bool formats_check_name(uint32_t formats, const char *clip, Error *error) {
    const SheetFormat *format = first_in_need(formats, NEEDS_PLAIN_NAMES);
    if (format && (strchr(clip, ':') || clip[0] == ' ' || clip[strlen(clip) - 1] == ' ')) {
        return error_set(error, ERROR_INPUT,
                         "%s cannot read a name with a colon, or with a space at either end; "
                         "rename the clip '%s'",
                         format->name, clip);
    }
    return true;
}

bool formats_check_stem(uint32_t formats, const char *stem, Error *error) {
    const SheetFormat *format = first_in_need(formats, NEEDS_PLAIN_NAMES);
    return !format || !strchr(stem, ':') ||
           error_set(error, ERROR_INPUT,
                     "%s cannot read a name with a colon; give -o another name than '%s.png'",
                     format->name, stem);
}

bool formats_check_pages(const Sheet *sheet, Error *error) {
    const SheetFormat *format = first_in_need(sheet->options.formats, NEEDS_WHOLE_CLIPS);
    for (size_t i = 0; i < sheet->clips.count && format; i++) {
        if (sheet_clip_page(sheet, &sheet->clips.items[i]) == SHEET_SPLIT) {
            return error_set(error, ERROR_INPUT,
                             "%s needs each clip on one page, and '%s' does not fit one of %d; use "
                             "a larger --max-size, or a smaller --scale",
                             format->name, sheet->clips.items[i].name,
                             sheet_side_limit(&sheet->options));
        }
    }
    return true;
}
