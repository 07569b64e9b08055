// The one rule for users' files: a command replaces or removes only a file that the user named, or
// that we can show we wrote, and never one of its inputs.
//
// A command adds its inputs, then claims every output, and only then starts work. What is added
// and claimed belongs to the process, and any thread may call these.
#pragma once

#include "base/error.h"

// Why a file that is there already may be replaced or removed. All zeros gives no such right.
typedef struct Title {
    bool named; // by the user; naming an output names its numbered frames and its metadata
    // Or NULL. Whether the file's content, or a record, shows that we wrote it. It is asked only of
    // an ordinary file.
    bool (*is_ours)(const char *path, const void *context);
    const void *context;
} Title;

#define TITLE_NAMED ((Title){.named = true})

// From now on no claim, draft or removal reaches this file, by any name or link. `role` ends the
// refusal "writing 'A' would overwrite 'B', which ...", as in "the scene reads".
void ownership_add_input(const char *path, const char *role);
// `draft_open` asks this too, so an input is safe even from an output that was never claimed.
bool ownership_spares_inputs(const char *path, Error *error);
// Refuses a path that is read-only, or holds something other than an ordinary file.
bool ownership_may_replace(const char *path, Error *error);

// Whether this command may write `path`, which it asks once for each output. It writes nothing.
// ERROR_INPUT: it is an input, or was claimed before under any name, or is there already and the
// title does not cover it. ERROR_SYSTEM: it or its folder is read-only, or it is no ordinary file.
bool ownership_claim(const char *path, Title title, Error *error);
bool ownership_is_claimed(const char *path);

// Whether `ownership_remove` would remove it: it is an ordinary file that the title covers, and is
// neither an input nor read-only. We make no links, so a link goes only if it is named.
bool ownership_may_remove(const char *path, Title title);
// The one way to remove a file. Leaving one that may not be removed is no failure.
bool ownership_remove(const char *path, Title title, Error *error);

// Forgets all inputs and claims, for a command that starts its work again.
void ownership_reset(void);
