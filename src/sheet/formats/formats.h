// The files that tell an engine where a sheet's frames are. A format is two functions and one row
// of the table in formats.c.
#pragma once

#include "sheet/formats/listing.h"

typedef enum SheetNeed {
    NEEDS_EVEN_TRIM = 1 << 0,     // its offsets are whole pixels from a frame's middle
    NEEDS_GRID = 1 << 1,          // it cannot put a trimmed frame back in its place
    NEEDS_WHOLE_CLIPS = 1 << 2,   // a clip cannot run on to another page
    NEEDS_PLAIN_NAMES = 1 << 3,   // it has no way to write a colon, or a space at either end
    NEEDS_LASTING_PAGES = 1 << 4, // references go by page, and its engine edits its files
} SheetNeed;

typedef struct SheetFormat {
    const char *name;
    const char *ending;
    bool paged; // each page has a file of its own
    uint32_t needs;
    void (*write)(const SheetListing *listing);
    // Whether `text` is this listing as we write it, and refers to that page. NULL where the text
    // alone cannot tell.
    bool (*refers)(const SheetListing *listing, const char *text, uint32_t page);
} SheetFormat;

extern const SheetFormat SHEET_FORMATS[];
extern const size_t SHEET_FORMAT_COUNT;

// `formats` is as in SheetOptions.
bool formats_need(uint32_t formats, SheetNeed need);
// Where several have the same ending, the later ones put their name before it: .phaser.json.
const char *formats_ending(Arena *arena, uint32_t formats, size_t format);
// Each refuses what one of the formats cannot describe.
bool formats_check_name(uint32_t formats, const char *clip, Error *error);
bool formats_check_stem(uint32_t formats, const char *stem, Error *error);
bool formats_check_pages(const Sheet *sheet, Error *error);

void texturepacker_write(const SheetListing *listing);
void phaser_write(const SheetListing *listing);
void aseprite_write(const SheetListing *listing);
void cocos_write(const SheetListing *listing);
void godot4_write(const SheetListing *listing);
void godot3_write(const SheetListing *listing);
void libgdx_write(const SheetListing *listing);
void unity_write(const SheetListing *listing);
void css_write(const SheetListing *listing);

bool texturepacker_refers(const SheetListing *listing, const char *text, uint32_t page);
bool phaser_refers(const SheetListing *listing, const char *text, uint32_t page);
bool aseprite_refers(const SheetListing *listing, const char *text, uint32_t page);
bool cocos_refers(const SheetListing *listing, const char *text, uint32_t page);
bool godot4_refers(const SheetListing *listing, const char *text, uint32_t page);
bool godot3_refers(const SheetListing *listing, const char *text, uint32_t page);
bool libgdx_refers(const SheetListing *listing, const char *text, uint32_t page);
bool css_refers(const SheetListing *listing, const char *text, uint32_t page);
