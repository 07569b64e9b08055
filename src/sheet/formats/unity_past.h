// Keeps a Unity project whole when a sheet is made again. A scene or an animation there refers to a
// sprite by its page's guid and its own id, so both must stay, and so must its page.
#pragma once

#include "sheet/bundle.h"
#include "sheet/pack/layout.h"

// The .meta files that a sheet's pages have now.
typedef struct UnityPast UnityPast;

// What tells sheets of one name apart in their guids, and is the same on any machine.
const char *unity_origin(Arena *arena, const char *folder, const char *scene);

// Whether a page's .meta is Unity's file for a page of ours. With `sliced`, we must also have
// written its sprites.
bool unity_file_is_ours(const Sheet *sheet, uint32_t page, bool sliced);

UnityPast *unity_past_read(const Sheet *sheet, Error *error);
// It may be NULL.
void unity_past_free(UnityPast *past);
// For each frame of the sheet. The caller frees them.
FrameHome *unity_past_homes(const UnityPast *past, const Sheet *sheet);
// Turns the file of a first export into one that keeps what was there.
bool unity_past_keep(const UnityPast *past, BundleFile *file, Error *error);
void unity_warn_of_moves(const UnityPast *past, const Sheet *sheet, Text *warnings);
