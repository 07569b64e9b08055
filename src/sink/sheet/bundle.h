// All the files of one `sheet` command. They are made in memory and written together, so that a
// failure leaves no new page beside an old list of frames.
#pragma once

#include "base/pool.h"
#include "base/text.h"
#include "sink/sheet/sheet.h"

typedef struct BundleFile {
    const char *path;
    Bytes bytes;
    // Of a page.
    const Sheet *sheet;
    uint32_t page;
    size_t used; // texels that belong to sprites and their extrusion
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
void bundle_add_text(Bundle *bundle, const char *path, Text *text);
// Also removes the further pages that an earlier, larger sheet of the same name left.
bool bundle_write(Bundle *bundle, Error *error);
void bundle_free(Bundle *bundle);
