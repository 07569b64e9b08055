#include "sink/language.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

#include "base/memory.h"

const char *language_in_form(const char *code, LanguageForm form) {
    static const char *const PAIRS[][2] = {
        {"alb", "sqi"}, {"arm", "hye"}, {"baq", "eus"}, {"bur", "mya"}, {"chi", "zho"},
        {"cze", "ces"}, {"dut", "nld"}, {"fre", "fra"}, {"geo", "kat"}, {"ger", "deu"},
        {"gre", "ell"}, {"ice", "isl"}, {"mac", "mkd"}, {"mao", "mri"}, {"may", "msa"},
        {"per", "fas"}, {"rum", "ron"}, {"slo", "slk"}, {"tib", "bod"}, {"wel", "cym"},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (strcmp(code, PAIRS[i][0]) == 0 || strcmp(code, PAIRS[i][1]) == 0) {
            return PAIRS[i][form];
        }
    }
    return code;
}

// The contents of an atom, as places in the file.
typedef struct Atom {
    uint64_t start, end;
} Atom;

// Narrows `atom` to a child of this type, after skipping so many others of the type. The index is
// in front, so no atom on the way has a size of 64 bits.
static bool enter(Draft *draft, Atom *atom, const char *type, uint32_t skipped, Error *error) {
    uint8_t header[8];
    for (uint64_t at = atom->start; at + sizeof header <= atom->end; at += AV_RB32(header)) {
        if (!draft_read_at(draft, at, header, sizeof header, error)) {
            return false;
        }
        if (AV_RB32(header) < sizeof header) {
            break;
        }
        if (memcmp(header + 4, type, 4) == 0 && skipped-- == 0) {
            *atom = (Atom){at + sizeof header, at + AV_RB32(header)};
            return true;
        }
    }
    return error_set(error, ERROR_SYSTEM,
                     "cannot set a track's language: FFmpeg's muxer wrote no '%s' atom", type);
}

bool language_set_in_mov(Draft *draft, uint32_t track, const char *code, Error *error) {
    uint32_t packed = 0;
    for (const char *letter = code; *letter; letter++) {
        packed = packed << 5 | ((uint32_t)*letter & 31);
    }
    const uint8_t field[] = {(uint8_t)(packed >> 8), (uint8_t)packed};
    Atom atom = {0, draft_size(draft)};
    // Either version of a media header ends with the language and the quality, of two bytes each.
    return enter(draft, &atom, "moov", 0, error) && enter(draft, &atom, "trak", track, error) &&
           enter(draft, &atom, "mdia", 0, error) && enter(draft, &atom, "mdhd", 0, error) &&
           draft_write_at(draft, atom.end - 4, field, sizeof field, error);
}
