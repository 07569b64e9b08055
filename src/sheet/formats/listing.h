// What all formats use to list a sheet's frames.
#pragma once

#include "base/text.h"
#include "sheet/sheet.h"

// One file that is being written, or recognised.
typedef struct SheetListing {
    const Sheet *sheet;
    uint32_t page;      // 0 if the file is for all pages
    const char *ending; // of its name
    Arena *arena;
    Text *out;
} SheetListing;

// The strings live in the listing's arena.
const char *listing_image(const SheetListing *listing, size_t page);
const char *listing_escaped(const SheetListing *listing, void (*escape)(Text *, const char *),
                            const char *text);
// With the quotes and escapes of JSON, which YAML and Godot read too.
const char *listing_quoted(const SheetListing *listing, const char *text);
// Whether `text` holds these three in a row.
bool listing_holds(const SheetListing *listing, const char *text, const char *before,
                   const char *middle, const char *after);

// A walk over the frames on one page, clip by clip. Start with all zeros.
typedef struct FrameCursor {
    const SheetClip *clip;
    const SheetFrame *frame;
    size_t index;     // in the clip
    size_t number;    // among those on the page
    const char *name; // CLIP_0000
} FrameCursor;

bool listing_next(const SheetListing *listing, uint32_t page, FrameCursor *cursor);
