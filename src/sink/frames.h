// PNG files: a numbered one for each moment, or one still of the last.
#pragma once

#include "sink/sink.h"

// `frames/`, or the name of a folder that exists.
bool frames_is_folder(const char *path);
// Refuses a place for the number in any name but a PNG file's, and a second place.
bool frames_check(const char *path, Error *error);
// Whether an output's path, of any format, stands for numbered PNG files; and for just one.
bool frames_is_series(const char *path);
bool frames_is_still(const char *path);

// The file that an output writes for a moment; the caller frees it. In a series it is named by the
// frame, 0045.png, or between frames by the time, 1.517s.png. Otherwise it is `path` itself.
char *frames_path(const char *path, Moment moment);
// The other way round: whether a series has such a file, and for which number or time.
bool frames_moment_of(const char *series, const char *path, Moment *moment);
