#include <stdio.h>
#include <string.h>

#include "cli/farm.h"
#include "cli/sheet_options.h"
#include "cli/variants.h"
#include "sheet/export.h"
#include "sheet/formats/formats.h"

enum { MOST_PIXELS = 16384 };

typedef struct Order {
    const Arguments *arguments;
    Arena arena;
    SheetPlan plan;
    const char *anchor;
    Variants variants;
    Request *requests; // one for each variant
    NameIndex names;   // of the clips
    Text warnings;
} Order;

// The bar is the first request's, and each variant fills its part.
typedef struct Stage {
    Order *order;
    size_t number;
} Stage;

static void show_progress(void *context, Progress progress) {
    const Stage *stage = context;
    progress.share =
        ((double)stage->number + progress.share) / (double)stage->order->variants.count;
    progress_show(&stage->order->requests[0].bar, progress);
}

// The warnings of one variant are most likely those of all.
static bool load_variant(Order *order, size_t number, Error *error) {
    const Variant *variant = &order->variants.items[number];
    const Words *given = &order->arguments->values[OPTION_SET];
    Arguments own = *order->arguments;
    own.values[OPTION_PASS] = own.values[OPTION_CLIP] = own.values[OPTION_SET] = (Words){0};
    for (size_t i = 0; i < given->count + variant->sets.count; i++) {
        ARRAY_PUSH(&own.values[OPTION_SET],
                   i < given->count ? given->items[i] : variant->sets.items[i - given->count]);
    }
    Text report = {0};
    Request *request = &order->requests[number];
    const bool loaded = request_read(request, &own, own.operands.items[0], &report, error);
    report.count = loaded && number > 0 ? 0 : report.count;
    request_report(&report);
    if (!request->scene && !error->message[0] && variant->sets.count > 0) {
        error_set(error, error->kind, "that is in the variant %s", variant->vars);
    }
    ARRAY_FREE(&own.values[OPTION_SET]);
    ARRAY_FREE(&request->job.moments);
    return loaded;
}

static bool add_clip(Order *order, Take *take, const Clip *clip, size_t number, Error *error) {
    const Variant *variants = order->variants.items;
    const char *name = arena_format(&order->arena, "%s%s", clip->name, variants[number].suffix);
    size_t other = 0;
    if (names_find(&order->names, name, &other)) {
        return other == number ||
               error_set(error, ERROR_INPUT, "the variants %s and %s would both have a clip '%s'",
                         variants[other].vars, variants[number].vars, name);
    }
    names_put(&order->names, name, number);
    ARRAY_PUSH(&take->clips, (TakeClip){clip, name});
    return formats_check_name(order->plan.options.formats, name, error);
}

static bool choose_clips(Order *order, Take *take, size_t number, Error *error) {
    const Words *names = &order->arguments->values[OPTION_CLIP];
    const Scene *scene = take->job.scene;
    bool fine = true;
    for (size_t i = 0; i < (names->count > 0 ? names->count : scene->clips.count) && fine; i++) {
        const Clip *clip = names->count > 0
                               ? request_clip(&order->requests[number], names->items[i], error)
                               : &scene->clips.items[i];
        fine = clip && add_clip(order, take, clip, number, error);
    }
    return fine;
}

static bool find_anchor(Order *order, Take *take, Error *error) {
    const Scene *scene = take->job.scene;
    if (!order->anchor) {
        return true;
    }
    const size_t count = scene->vessels.count;
    const NameList vessels = {count > 0 ? &scene->vessels.items[0].name : NULL, count,
                              sizeof(Vessel)};
    take->anchor_vessel =
        (uint32_t)request_find(&order->arena, vessels, order->anchor, "vessel", error);
    return take->anchor_vessel < count;
}

static bool check_scales(const SheetPlan *plan, const Take *take, Error *error) {
    for (size_t i = 0; i < plan->views.count; i++) {
        const Lens lens = lens_of(take, plan->views.items[i].scale);
        if (lens.width > MOST_PIXELS || lens.height > MOST_PIXELS) {
            return error_set(
                error, ERROR_INPUT,
                "at --scale %g a frame is %dx%d, past the limit of 16,384 pixels a side",
                plan->views.items[i].scale, lens.width, lens.height);
        }
    }
    return true;
}

static bool add_take(Order *order, size_t number, Error *error) {
    Request *request = &order->requests[number];
    // Unless the scene asks for a background, a sprite has none.
    if (request->scene->background.kind == BACKGROUND_STYLE) {
        request->scene->background = (Background){.kind = BACKGROUND_COLOR};
    }
    ARRAY_PUSH(&order->plan.takes, (Take){.job = request->job,
                                          .vars = order->variants.items[number].vars,
                                          .anchor_vessel = SCENE_NONE});
    Take *take = &order->plan.takes.items[number];
    take->job.cache = order->requests[0].job.cache;
    take->job.on_progress = take->job.on_progress ? show_progress : NULL;
    take->job.context = arena_copy(&order->arena, &(Stage){order, number}, 1, sizeof(Stage));
    return choose_clips(order, take, number, error) && find_anchor(order, take, error) &&
           check_scales(&order->plan, take, error);
}

static void warn_of_cameras(Order *order) {
    const Take *takes = order->plan.takes.items;
    const Frame start = {0};
    for (size_t i = 1; i < order->plan.takes.count; i++) {
        const double ratio = lens_pixels_per_cm(lens_of(&takes[i], 1), &start) /
                             lens_pixels_per_cm(lens_of(&takes[0], 1), &start);
        if (fabs(ratio - 1) > 1e-6) {
            text_format(
                &order->warnings,
                "%s: warning: the variants are drawn at different sizes; for one size, give "
                "the scene a 'camera'\n",
                order->arguments->operands.items[0]);
            return;
        }
    }
}

static bool read_order(Order *order, Error *error) {
    const Arguments *arguments = order->arguments;
    if (!sheet_options_read(arguments, &order->arena, &order->plan, &order->anchor, error) ||
        !variants_read(arguments, &order->arena, &order->variants, error)) {
        return false;
    }
    order->requests = arena_alloc(&order->arena, order->variants.count, sizeof(Request));
    for (size_t i = 0; i < order->variants.count; i++) {
        if (!load_variant(order, i, error) || !add_take(order, i, error)) {
            return false;
        }
        if (!order->plan.name) {
            order->plan.name =
                arena_format(&order->arena, "%s-sheet", order->requests[i].scene->name);
        }
    }
    warn_of_cameras(order);
    return true;
}

static void summarize(const BundleFile *file) {
    fprintf(stderr, "%s: ", file->path);
    if (file->kind == BUNDLE_PAGE) {
        const SheetPage *page = &file->sheet->pages.items[file->page];
        size_t frames = 0;
        for (size_t i = 0; i < file->sheet->frames.count; i++) {
            frames += file->sheet->frames.items[i].page == file->page;
        }
        fprintf(stderr, "%zu frame%s on %dx%d, %.1f %% used, ", frames, frames == 1 ? "" : "s",
                page->width, page->height, 100.0 * (double)file->used / page->width / page->height);
    }
    const double size = (double)file->bytes.count;
    fprintf(stderr, "%.1f %s\n", size / (size < 1e6 ? 1e3 : 1e6), size < 1e6 ? "kB" : "MB");
}

static void serve(Order *order, Error *error) {
    Export export = {0};
    const bool done = export_run(&export, &order->plan, &order->warnings, error);
    progress_clear();
    if (done) {
        request_report(&order->warnings);
    }
    if (done && !arguments_has(order->arguments, OPTION_QUIET)) {
        for (size_t i = 0; i < export.bundle.files.count; i++) {
            summarize(&export.bundle.files.items[i]);
        }
        for (size_t i = 0; i < export.leftovers.dead.count; i++) {
            fprintf(stderr, "%s: removed\n", export.leftovers.dead.items[i]);
        }
        fprintf(stderr, "Done in %.1f s.\n", progress_elapsed(&order->requests[0].bar));
    }
    farm_report(&order->requests[0], order->arguments);
    export_free(&export);
}

ExitStatus command_sheet(const Arguments *arguments) {
    Order order = {.arguments = arguments};
    Error error = {0};
    if (read_order(&order, &error)) {
        serve(&order, &error);
    }
    for (size_t i = 0; i < order.plan.takes.count; i++) {
        ARRAY_FREE(&order.plan.takes.items[i].clips);
    }
    for (size_t i = 0; order.requests && i < order.variants.count; i++) {
        request_free(&order.requests[i]);
    }
    ARRAY_FREE(&order.plan.takes);
    ARRAY_FREE(&order.plan.views);
    ARRAY_FREE(&order.warnings);
    names_free(&order.names);
    arena_free(&order.arena);
    return command_status(&error);
}
