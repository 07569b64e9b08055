// A sprite sheet: the frames of some clips, for one pass at one scale, laid out on pages.
#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/vec2.h"
#include "sink/patch.h"

typedef enum SheetLayout { SHEET_PACKED, SHEET_GRID } SheetLayout;

typedef struct SheetOptions {
    uint32_t formats; // bit i stands for SHEET_FORMATS[i]
    SheetLayout layout;
    int32_t max_size; // of a page's side
    int32_t padding;  // between sprites, beyond their extrusion
    int32_t extrude;  // how often a sprite's edge is repeated around it
    bool power_of_two, premultiplied;
    bool untrimmed;
    bool even_trim;  // a format has offsets in whole pixels from a frame's middle
    uint32_t colors; // of a palette; 0 for full colour
} SheetOptions;

// Pixels that any number of frames show.
typedef struct Sprite {
    Picture picture;
    uint64_t hash;
} Sprite;

typedef struct SheetFrame {
    uint32_t clip, sprite;
    Patch trim; // where the sprite lies in the whole frame; empty until the frame is set
    uint32_t page;
    Patch place; // and where on its page
} SheetFrame;

typedef struct SheetClip {
    const char *name;
    double fps;
    bool loop;
    int32_t width, height; // of a whole frame
    Vec2 anchor;           // in shares of those, from the top left
    size_t first, count;   // among the sheet's frames
} SheetClip;

typedef struct SheetPage {
    int32_t width, height;
    int32_t columns; // of a grid
} SheetPage;

// Set the first six members or more, add the clips, set their frames, and lay it out.
typedef struct Sheet {
    SheetOptions options;
    const char *folder; // empty, or with a slash at its end
    const char *stem;   // NAME.PASS@2x
    const char *suffix; // the part of that after NAME
    const char *origin; // sets it apart from sheets of the same name elsewhere
    double scale;
    const char *pass; // NULL for the full picture
    bool is_normal_map;
    bool blocky;         // it is pixel art, and must not be filtered
    const char *normals; // the stem of a normal map with the same layout, or NULL

    ARRAY(SheetClip) clips;
    ARRAY(SheetFrame) frames;
    ARRAY(Sprite) sprites;
    ARRAY(SheetPage) pages;
    bool pages_kept;       // its frames were put on the pages of an earlier export
    ARRAY(uint32_t) slots; // a hash table of sprites, each plus one
} Sheet;

void sheet_free(Sheet *sheet);

// Fills in the clip's `first`.
void sheet_add_clip(Sheet *sheet, SheetClip clip);

// The part of a frame to keep.
Patch sheet_trim(const SheetOptions *options, const Picture *picture);
Sprite sheet_cut(const Picture *picture, Patch trim);
// Takes the sprite, and frees it if the sheet has its like. Refuses one that no page can hold.
bool sheet_set_frame(Sheet *sheet, size_t frame, Sprite sprite, Patch trim, Error *error);
// Makes every frame that has not been set an empty one.
bool sheet_set_rest(Sheet *sheet, Error *error);

// For a sheet that has only its sprites, each the size of the other's of the same number.
void sheet_copy_layout(Sheet *sheet, const Sheet *other);

// The longest side that a page may have.
int32_t sheet_side_limit(const SheetOptions *options);
// The page that holds all of a clip, or SHEET_SPLIT.
#define SHEET_SPLIT UINT32_MAX
uint32_t sheet_clip_page(const Sheet *sheet, const SheetClip *clip);

// CLIP_0000.
const char *sheet_frame_name(Arena *arena, const char *clip, size_t index);
// STEM.png, then STEM-1.png, for the `ending` ".png".
const char *sheet_file_name(Arena *arena, const char *stem, size_t page, const char *ending);
// The same in the sheet's folder.
const char *sheet_path(Arena *arena, const Sheet *sheet, size_t page, const char *ending);
