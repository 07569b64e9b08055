#include "cli/sheet_options.h"

#include <string.h>
#include <strings.h>

#include "cli/request.h"
#include "keys/quantity.h"
#include "sheet/formats/formats.h"
#include "sheet/palette.h"
#include "sheet/variants.h"

enum { LEAST_SIDE = 4, MOST_SIDE = 16384, MOST_SPACE = 256 };
static const double LEAST_SCALE = 0.01, MOST_SCALE = 64;
static const char *const LAYOUT_NAMES[] = {[SHEET_PACKED] = "packed", [SHEET_GRID] = "grid"};

static bool read_output(const Arguments *arguments, Arena *arena, SheetSpec *spec, Error *error) {
    const char *path = arguments_value(arguments, OPTION_OUTPUT);
    if (!path) {
        return true;
    }
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    const char *extension = strrchr(file, '.');
    if (arguments->values[OPTION_OUTPUT].count > 1 || !extension || extension == file ||
        strcmp(extension, ".png") != 0 || strpbrk(file, "\r\n")) {
        return error_set(error, ERROR_INPUT,
                         "sheet takes one -o, the name of its first page, as in -o out/pour.png");
    }
    spec->folder = arena_format(arena, "%.*s", (int32_t)(file - path), path);
    spec->named = true;
    spec->name = arena_format(arena, "%.*s", (int32_t)(extension - file), file);
    return true;
}

static bool read_formats(const Arguments *arguments, Arena *arena, SheetOptions *options,
                         Error *error) {
    const Words names = arguments_list(arguments, OPTION_FORMAT, arena);
    const NameList formats = {SHEET_FORMATS, SHEET_FORMAT_COUNT, sizeof(SheetFormat)};
    options->formats = names.count == 0;
    for (size_t i = 0; i < names.count; i++) {
        const size_t format = request_find_word(arena, formats, names.items[i], "format", error);
        if (format == formats.count) {
            return false;
        }
        options->formats |= 1U << format;
    }
    const bool needs_grid = formats_need(options->formats, NEEDS_GRID);
    const char *name = arguments_value(arguments, OPTION_LAYOUT);
    const size_t layout =
        name ? request_find_word(arena, (NameList)NAME_LIST(LAYOUT_NAMES), name, "layout", error)
        : needs_grid ? SHEET_GRID
                     : SHEET_PACKED;
    options->layout = (SheetLayout)layout;
    if (layout == SHEET_PACKED && needs_grid) {
        return error_set(error, ERROR_INPUT, "the format 'css' needs --layout grid");
    }
    return layout < COUNT_OF(LAYOUT_NAMES);
}

static bool read_pixels(const Arguments *arguments, SheetOptions *options, Error *error) {
    options->power_of_two = arguments_has(arguments, OPTION_POWER_OF_TWO);
    options->premultiplied = arguments_has(arguments, OPTION_PREMULTIPLIED);
    options->untrimmed = arguments_has(arguments, OPTION_NO_TRIM);
    int32_t colors = 0;
    const bool fine =
        arguments_integer(arguments, OPTION_MAX_SIZE, LEAST_SIDE, MOST_SIDE, &options->max_size,
                          error) &&
        arguments_integer(arguments, OPTION_PADDING, 0, MOST_SPACE, &options->padding, error) &&
        arguments_integer(arguments, OPTION_EXTRUDE, 0, MOST_SPACE, &options->extrude, error) &&
        arguments_integer(arguments, OPTION_COLORS, SHEET_PALETTE_LEAST, SHEET_PALETTE_MOST,
                          &colors, error);
    options->colors = (uint32_t)colors;
    return fine;
}

// Files are named by their scale, so it has no more digits than a name shows.
static bool read_scale(const char *text, double *scale, Error *error) {
    Quantity given;
    const bool parsed =
        quantity_parse(text, &given) && (!given.unit[0] || strcasecmp(given.unit, "x") == 0);
    *scale = parsed ? round(given.number / given.divisor * 1e4) / 1e4 : 0;
    return (*scale >= LEAST_SCALE && *scale <= MOST_SCALE) ||
           error_set(error, ERROR_INPUT,
                     "--scale takes numbers from %g to %g, as in 0.5,1,2, not '%s'", LEAST_SCALE,
                     MOST_SCALE, text);
}

static Words list_or(const Arguments *arguments, OptionId option, const char *usual, Arena *arena) {
    return arguments_has(arguments, option)
               ? arguments_list(arguments, option, arena)
               : (Words){arena_copy(arena, &usual, 1, sizeof usual), 1, 1};
}

static bool read_views(const Arguments *arguments, Arena *arena, SheetSpec *spec, Error *error) {
    const Words scales = list_or(arguments, OPTION_SCALE, "1", arena);
    const Words passes = list_or(arguments, OPTION_PASS, "full", arena);
    for (size_t i = 0; i < scales.count * passes.count; i++) {
        const char *pass = passes.items[i % passes.count];
        PainterOptions painter = {0};
        double scale = 1;
        if (!read_scale(scales.items[i / passes.count], &scale, error) ||
            !request_add_passes(arena, pass, &painter, error)) {
            return false;
        }
        spec_add_view(spec, (SheetView){painter.passes == PASSES_FULL ? NULL : pass, painter.passes,
                                        painter.layer, scale});
    }
    return true;
}

static bool read_anchor(const Arguments *arguments, Arena *arena, SheetSpec *spec,
                        const char **vessel, Error *error) {
    const char *text = arguments_value(arguments, OPTION_ANCHOR);
    const char *comma = text ? strchr(text, ',') : NULL;
    *vessel = comma ? NULL : text;
    if (!comma) {
        return true;
    }
    const char *first = arena_format(arena, "%.*s", (int32_t)(comma - text), text);
    Vec2 *anchor = &spec->anchor;
    return (quantity_read(first, &MEASURE_SHARE, &anchor->x) &&
            quantity_read(comma + 1 + strspn(comma + 1, " "), &MEASURE_SHARE, &anchor->y) &&
            maths_min(anchor->x, anchor->y) >= 0 && maths_max(anchor->x, anchor->y) <= 1) ||
           error_set(error, ERROR_INPUT,
                     "--anchor takes a vessel's name, or two numbers from 0 to 1 such as 0.5,1 for "
                     "the middle of the bottom edge, not '%s'",
                     text);
}

bool sheet_options_read(const Arguments *arguments, SheetSpec *spec, const char **anchor,
                        Error *error) {
    Arena *arena = &spec->arena;
    *spec = (SheetSpec){.options = {.max_size = 2048, .padding = 1, .extrude = 1},
                        .folder = "out/",
                        .anchor = {0.5, 0.5},
                        .data = arguments_has(arguments, OPTION_DATA),
                        .html = arguments_has(arguments, OPTION_HTML)};
    return read_output(arguments, arena, spec, error) &&
           read_formats(arguments, arena, &spec->options, error) &&
           read_pixels(arguments, &spec->options, error) &&
           read_views(arguments, arena, spec, error) &&
           read_anchor(arguments, arena, spec, anchor, error) &&
           variants_add(spec, &arguments->values[OPTION_VARY], error);
}
