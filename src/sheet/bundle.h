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
    size_t picture_bytes; // of a page: those before its record and its end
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
// Whether the first page of an earlier export records a file with just these bytes.
bool bundle_records(const Bytes *first_page, const Bytes *file);
bool bundle_write(const Bundle *bundle, Error *error);
void bundle_free(Bundle *bundle);
