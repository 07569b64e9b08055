// A PNG, JPEG, WebP or SVG file, told apart by what it holds.
#pragma once

#include "asset/svg/document.h"
#include "base/picture.h"

typedef struct AssetFile {
    Picture pixels;   // not premultiplied
    SvgDocument *svg; // or else these
    Bytes bytes;
    const SvgElement *part; // the one that was asked for, or NULL for all
} AssetFile;

// `part` is the id or the Inkscape label of an SVG's element, or NULL. Free the file either way.
bool asset_file_read(const char *path, const char *part, AssetFile *file, Error *error);
void asset_file_free(AssetFile *file);
