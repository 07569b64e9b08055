// Reading whole files, and writing files so that a failure harms nothing: each is written under a
// temporary name and renamed when whole. Any thread may call these.
#pragma once

#include "base/archive.h"
#include "base/error.h"

// Replaces `out` with the file's bytes, followed by a NUL that `count` leaves out. A file of more
// than `limit` bytes is refused. Failures are ERROR_INPUT: "cannot read 'PATH': CAUSE".
bool file_read(const char *path, size_t limit, Bytes *out, Error *error);

// The same for the first `count` bytes of an ordinary file, or all of a shorter one.
bool file_read_head(const char *path, size_t count, Bytes *out);
bool file_starts_with(const char *path, const char *text);

// Whether both exist and are one file, by whatever names or links.
bool file_same(const char *a, const char *b);

bool file_is_link(const char *path);

// Changes when the file is written, replaced, created or removed.
uint64_t file_stamp(const char *path);

// Of the file's bytes; 0 if it cannot be read.
uint64_t file_digest(const char *path);

// A file that is being written, and does not have its name yet.
typedef struct Draft Draft;

// Creates the folders that lead to `path`. A link is followed, and an earlier file's permissions
// are kept. An input of the command is refused (base/ownership.h).
Draft *draft_open(const char *path, Error *error);
bool draft_append(Draft *draft, const void *bytes, size_t count, Error *error);
bool draft_write_at(Draft *draft, uint64_t offset, const void *bytes, size_t count, Error *error);
bool draft_read_at(Draft *draft, uint64_t offset, void *bytes, size_t count, Error *error);
uint64_t draft_size(const Draft *draft);
// Gives the file its name.
bool draft_commit(Draft *draft, Error *error);
// Frees the draft, which may be NULL. Unless it was committed, its file is removed.
void draft_close(Draft *draft);

// Removes the file of every open draft, for a process that is about to end. It allocates nothing.
// From then on, a thread that opens, commits or closes a draft waits for ever.
void draft_abandon_all(void);

// Opens, writes, commits and closes a draft.
bool file_write(const char *path, const void *bytes, size_t count, Error *error);
