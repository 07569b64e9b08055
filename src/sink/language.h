// The language of a track, as each container wants it.
#pragma once

#include "base/file.h"

// Twenty languages have two codes in ISO 639-2, as German has `ger` and `deu`. Matroska asks for
// the first, the bibliographic, and MP4 and QuickTime for the second, the terminological.
typedef enum LanguageForm { LANGUAGE_BIBLIOGRAPHIC, LANGUAGE_TERMINOLOGICAL } LanguageForm;

// Any other code is returned as it is.
const char *language_in_form(const char *code, LanguageForm form);

// Sets the language of a track, counted from 0, in a finished QuickTime file. QuickTime takes any
// ISO code, but FFmpeg writes only the languages that have an old Macintosh number.
bool language_set_in_mov(Draft *draft, uint32_t track, const char *code, Error *error);
