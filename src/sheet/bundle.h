// All the files of one `sheet` command. They are made in memory and written together, so that a
// failure leaves no new page beside an old list of frames.
#pragma once

#include "base/pool.h"
#include "base/text.h"
#include "sheet/formats/formats.h"

typedef enum BundleKind { BUNDLE_PAGE, BUNDLE_LISTING, BUNDLE_DATA, BUNDLE_VIEWER } BundleKind;

typedef struct BundleFile {
    BundleKind kind;
    const char *path;
    Bytes bytes;
    // Of a page or a listing.
    const Sheet *sheet;
    uint32_t page;
    // Of a page: the texels that belong to sprites and their extrusion.
    size_t used;
    // Of a listing.
    const SheetFormat *format;
    const char *ending;
} BundleFile;

// All zeros is empty.
typedef struct Bundle {
    Arena arena;
    ARRAY(BundleFile) files;
    ARRAY(const Sheet *) sheets;
} Bundle;

// Adds the pages of a sheet that is laid out, and its files in each format. It must outlive this.
void bundle_add_sheet(Bundle *bundle, const Sheet *sheet, Pool *pool);
// Takes the text.
void bundle_add_text(Bundle *bundle, BundleFile file, Text *text);
bool bundle_write(const Bundle *bundle, Error *error);
void bundle_free(Bundle *bundle);
