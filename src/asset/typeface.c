#include "asset/typeface.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#include "asset/font.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"

enum { MOST_FONT_BYTES = 128 << 20, LEAST_BOLD_WEIGHT = 600, MOST_NAMES = 8 };

typedef struct CachedFace {
    const char *path;
    uint32_t index; // in a collection
    hb_font_t *font;
    uint64_t digest; // of its bytes, once it is noted as the machine's
} CachedFace;

struct FontShelf {
    Arena arena;
    ARRAY(CachedFace) fonts;
    FcConfig *config;
    FcFontSet *fallbacks[2][2]; // best first
    uint64_t digest;            // of the machine's answers so far
    Words names;                // of the first few that differ
    bool more_names;
};

FontShelf *font_shelf_create(void) {
    return mem_alloc(1, sizeof(FontShelf));
}

void font_shelf_destroy(FontShelf *shelf) {
    if (!shelf) {
        return;
    }
    for (size_t i = 0; i < shelf->fonts.count; i++) {
        hb_font_destroy(shelf->fonts.items[i].font);
    }
    for (size_t i = 0; i < 4; i++) {
        if (shelf->fallbacks[i / 2][i % 2]) {
            FcFontSetDestroy(shelf->fallbacks[i / 2][i % 2]);
        }
    }
    if (shelf->config) {
        FcConfigDestroy(shelf->config);
    }
    arena_free(&shelf->arena);
    ARRAY_FREE(&shelf->names);
    ARRAY_FREE(&shelf->fonts);
    mem_free(shelf);
}

static void note_answer(FontShelf *shelf, uint64_t answer, const char *name) {
    shelf->digest = hash_mix(shelf->digest, answer);
    bool known = false;
    for (size_t i = 0; i < shelf->names.count; i++) {
        known = known || strcmp(shelf->names.items[i], name) == 0;
    }
    if (!known && shelf->names.count < MOST_NAMES) {
        ARRAY_PUSH(&shelf->names, name);
    } else if (!known) {
        shelf->more_names = true;
    }
}

// Its path stays out of the hash, since machines keep one font in different places.
static void note_font(FontShelf *shelf, const hb_font_t *font, FontStyle style, uint32_t code) {
    CachedFace *shelved = shelf->fonts.items;
    while (shelved->font != font) {
        shelved++;
    }
    if (shelved->digest == 0) {
        hb_blob_t *blob = hb_face_reference_blob(hb_font_get_face(shelved->font));
        uint32_t size = 0;
        const char *bytes = hb_blob_get_data(blob, &size);
        shelved->digest = hash_bytes(shelved->index, bytes, size);
        hb_blob_destroy(blob);
    }
    note_answer(shelf, hash_mix(hash_mix(shelved->digest, 2U * style.bold + style.italic), code),
                folder_file_name(shelved->path));
}

// A family's style counts only once it is needed, so that machines may differ in the others.
static void note_family(FontShelf *shelf, Typeface *typeface, FontStyle style) {
    FaceList *list = &typeface->styles[style.bold][style.italic];
    if (list->unnoted) {
        list->unnoted = false;
        note_font(shelf, list->faces[0].font, style, 0);
    }
}

uint64_t font_shelf_digest(const FontShelf *shelf, Text *names) {
    if (!shelf) {
        return 0;
    }
    for (size_t i = 0; i < shelf->names.count; i++) {
        text_format(names, "%s%s", i > 0 ? ", " : "", shelf->names.items[i]);
    }
    text_format(names, "%s", shelf->more_names ? ", ..." : "");
    return shelf->digest;
}

static bool has_outlines(hb_face_t *face) {
    const hb_tag_t tags[] = {HB_TAG('g', 'l', 'y', 'f'), HB_TAG('C', 'F', 'F', ' '),
                             HB_TAG('C', 'F', 'F', '2')};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        hb_blob_t *table = hb_face_reference_table(face, tags[i]);
        found = found || hb_blob_get_length(table) > 0;
        hb_blob_destroy(table);
    }
    return found && hb_face_get_glyph_count(face) > 0;
}

// Fontconfig keeps a variable font's named instance in the upper half of `index`.
static hb_font_t *take_font(FontShelf *shelf, const char *path, uint32_t index, Error *error) {
    for (size_t i = 0; i < shelf->fonts.count; i++) {
        const CachedFace *shelved = &shelf->fonts.items[i];
        if (shelved->index == index && strcmp(shelved->path, path) == 0) {
            return shelved->font;
        }
    }
    Bytes bytes = {0};
    if (!file_read(path, MOST_FONT_BYTES, &bytes, error)) {
        ARRAY_FREE(&bytes);
        return NULL;
    }
    hb_blob_t *blob = hb_blob_create((const char *)bytes.items, (uint32_t)bytes.count,
                                     HB_MEMORY_MODE_WRITABLE, bytes.items, mem_free);
    hb_face_t *face = hb_face_create(blob, index & 0xffff);
    hb_font_t *font = has_outlines(face) ? hb_font_create(face) : NULL;
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (!font) {
        error_set(error, ERROR_INPUT, "'%s' is not a TrueType or OpenType font with outlines",
                  path);
        return NULL;
    }
    if (index >> 16 > 0) {
        hb_font_set_var_named_instance(font, (index >> 16) - 1);
    }
    hb_font_make_immutable(font);
    ARRAY_PUSH(&shelf->fonts,
               (CachedFace){arena_format(&shelf->arena, "%s", path), index, font, 0});
    return font;
}

static void add_face(FaceList *list, hb_font_t *font, FontStyle style) {
    const bool upright = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) == 0 &&
                         hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) == 0;
    const bool light = hb_style_get_value(font, HB_STYLE_TAG_WEIGHT) < (float)LEAST_BOLD_WEIGHT;
    list->faces[list->count++] = (Face){font, style.bold && light, style.italic && upright};
}

static FontStyle style_number(size_t number) {
    return (FontStyle){number / 2 == 1, number % 2 == 1};
}

// `first` may be NULL.
static void start_list(Typeface *typeface, FontStyle style, hb_font_t *first) {
    FaceList *list = &typeface->styles[style.bold][style.italic];
    *list = (FaceList){0};
    if (first) {
        add_face(list, first, style);
    }
    list->faces[list->count++] = (Face){font_built_in(style.bold, style.italic), false, false};
    add_face(list, font_math(), style);
}

void typeface_built_in(Typeface *typeface) {
    for (size_t i = 0; i < 4; i++) {
        start_list(typeface, style_number(i), NULL);
    }
}

bool typeface_from_file(FontShelf *shelf, const char *path, Typeface *typeface, Error *error) {
    hb_font_t *font = take_font(shelf, path, 0, error);
    for (size_t i = 0; i < 4; i++) {
        start_list(typeface, style_number(i), font);
    }
    return font != NULL;
}

// The language is fixed, so that the user's locale changes no picture.
static FcPattern *describe(FontShelf *shelf, const char *family, FontStyle style) {
    shelf->config = shelf->config ? shelf->config : FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcPatternCreate();
    if (!shelf->config || !pattern) {
        mem_exhausted();
    }
    FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)family);
    FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)"en");
    FcPatternAddInteger(pattern, FC_WEIGHT, style.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern, FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcConfigSubstitute(shelf->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    return pattern;
}

// NULL for a font that cannot be filled as paths, such as one of coloured emoji.
static hb_font_t *take_match(FontShelf *shelf, const FcPattern *match) {
    FcChar8 *path = NULL;
    FcBool colored = FcFalse;
    int32_t index = 0;
    FcPatternGetBool(match, FC_COLOR, 0, &colored);
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    return !colored && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch
               ? take_font(shelf, (const char *)path, (uint32_t)index, &(Error){0})
               : NULL;
}

// Fontconfig always finds something, which will do only for the generic names.
static bool is_family(const FcPattern *match, const char *family) {
    bool same = strcasecmp(family, "serif") == 0 || strcasecmp(family, "sans-serif") == 0 ||
                strcasecmp(family, "monospace") == 0;
    FcChar8 *name = NULL;
    for (int32_t i = 0; !same && FcPatternGetString(match, FC_FAMILY, i, &name) == FcResultMatch;
         i++) {
        same = FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0;
    }
    return same;
}

bool typeface_from_family(FontShelf *shelf, const char *family, Typeface *typeface) {
    typeface_built_in(typeface);
    if (strcasecmp(family, "Inter") == 0) {
        return true;
    }
    bool found = false;
    for (size_t i = 0; i < 4; i++) {
        FcPattern *pattern = describe(shelf, family, style_number(i));
        FcResult result = FcResultNoMatch;
        FcPattern *match = FcFontMatch(shelf->config, pattern, &result);
        hb_font_t *font = match && is_family(match, family) ? take_match(shelf, match) : NULL;
        start_list(typeface, style_number(i), font);
        typeface->styles[i / 2][i % 2].unnoted = font != NULL;
        found = found || font;
        if (match) {
            FcPatternDestroy(match);
        }
        FcPatternDestroy(pattern);
    }
    // A chart's numbers are set in the plain style, whatever the text's.
    note_family(shelf, typeface, (FontStyle){0});
    if (!found) {
        note_answer(shelf, 0, arena_format(&shelf->arena, "no font named '%s'", family));
    }
    return found;
}

bool face_has(const Face *face, uint32_t code) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(face->font, code, &glyph);
}

const Face *typeface_pick(const Typeface *typeface, FontStyle style, uint32_t code) {
    const FaceList *list = &typeface->styles[style.bold][style.italic];
    for (uint32_t i = 0; i < list->count; i++) {
        if (face_has(&list->faces[i], code)) {
            return &list->faces[i];
        }
    }
    // The built-in Inter has no box to show for a missing character, and this font has.
    uint32_t boxed = 0;
    while (list->faces[boxed].font != font_math()) {
        boxed++;
    }
    return &list->faces[boxed];
}

bool typeface_cover(FontShelf *shelf, Typeface *typeface, FontStyle style, uint32_t code) {
    note_family(shelf, typeface, style);
    if (face_has(typeface_pick(typeface, style, code), code)) {
        return true;
    }
    FcFontSet **sorted = &shelf->fallbacks[style.bold][style.italic];
    if (!*sorted) {
        FcPattern *pattern = describe(shelf, "sans-serif", style);
        FcResult result = FcResultNoMatch;
        *sorted = FcFontSort(shelf->config, pattern, FcFalse, NULL, &result);
        FcPatternDestroy(pattern);
    }
    FaceList *list = &typeface->styles[style.bold][style.italic];
    for (int32_t i = 0; *sorted && i < (*sorted)->nfont && list->count < TYPEFACE_MOST_FACES; i++) {
        const FcPattern *match = (*sorted)->fonts[i];
        FcCharSet *codes = NULL;
        const bool listed = FcPatternGetCharSet(match, FC_CHARSET, 0, &codes) == FcResultMatch &&
                            FcCharSetHasChar(codes, code);
        hb_font_t *font = listed ? take_match(shelf, match) : NULL;
        if (font && face_has(&(Face){.font = font}, code)) {
            add_face(list, font, style);
            note_font(shelf, font, style, code);
            return true;
        }
    }
    note_answer(shelf, code, arena_format(&shelf->arena, "no font for U+%04X", code));
    return false;
}
