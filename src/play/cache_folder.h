// The files of a cache, and keeping them within a size.
//
// FOLDER/KEY/KIND-NUMBER is one entry of the simulation KEY. Whoever writes an entry writes the
// same contents, whole or not at all, and one that has gone is simulated again, so nothing needs a
// lock. Simulations are removed whole, the least recently used first. Only an entry that ends in
// the right seal for its name is ever removed.
#pragma once

#include "base/archive.h"
#include "base/error.h"

#define ENTRY_FRAME "frame"
#define ENTRY_WORLD "world"

typedef struct Entry {
    uint64_t key;
    const char *kind; // one of those two
    uint64_t number;
} Entry;

typedef enum EntryState { ENTRY_ABSENT, ENTRY_DAMAGED, ENTRY_SOUND } EntryState;

EntryState cache_entry_read(const char *folder, Entry entry, Bytes *bytes);
// Appends the seal to `bytes`.
bool cache_entry_write(const char *folder, Entry entry, Bytes *bytes, Error *error);
// What an entry of these bytes would count for.
uint64_t cache_entry_size(const Bytes *bytes);

// Notes that a simulation is used now.
void cache_folder_touch(const char *folder, uint64_t key);
// Removes simulations other than `key` until `wanted` more bytes fit. Returns how many of those do.
uint64_t cache_folder_make_room(const char *folder, uint64_t key, uint64_t limit, uint64_t wanted);
// Brings the folder within the limit. Entries of `key` go last, and only as many as must.
void cache_folder_trim(const char *folder, uint64_t key, uint64_t limit);
