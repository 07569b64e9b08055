// Captions as the text of subtitle formats, and the sinks that write them as files of their own.
#pragma once

#include "sink/sink.h"

typedef enum SubtitleDialect { SUBTITLES_PLAIN, SUBTITLES_SRT, SUBTITLES_VTT } SubtitleDialect;

// So that no player takes any of it for a tag, a time or the end of the caption.
void subtitles_escape(const char *text, SubtitleDialect dialect, Text *out);
// Whether the path is that of a subtitle file, which takes no pictures.
bool subtitles_is_file(const char *path);
