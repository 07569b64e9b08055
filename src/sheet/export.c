#include "sheet/export.h"

#include <string.h>

#include "sheet/data.h"
#include "sheet/easels.h"
#include "sheet/formats/formats.h"
#include "sheet/formats/viewer.h"
#include "sheet/pack/layout.h"
#include "sheet/pack/pack.h"
#include "sheet/titles.h"

static const char *stem_of(Arena *arena, const char *name, const char *pass, double scale) {
    return arena_format(arena, "%s%s%s%s", name, pass ? "." : "", pass ? pass : "",
                        scale == 1 ? "" : arena_format(arena, "@%gx", scale));
}

static void start_rolls(Export *export, const SheetPlan *plan) {
    const char *origin =
        unity_origin(&export->arena, plan->folder, plan->takes.items[0].job.scene->name);
    export->pasts = arena_alloc(&export->arena, plan->views.count, sizeof(UnityPast *));
    for (size_t i = 0; i < plan->views.count; i++) {
        const View *view = &plan->views.items[i];
        const char *stem = stem_of(&export->arena, plan->name, view->pass, view->scale);
        Roll roll = {.sheet = {.options = plan->options,
                               .folder = plan->folder,
                               .stem = stem,
                               .suffix = stem + strlen(plan->name),
                               .origin = origin,
                               .scale = view->scale,
                               .pass = view->pass,
                               .blocky = plan->takes.items[0].job.scene->style->pixelated,
                               .is_normal_map = view->passes == 1U << PASS_NORMAL},
                     .has_data = plan->data};
        for (size_t k = 0; k < i; k++) {
            roll.has_data = roll.has_data && plan->views.items[k].scale != view->scale;
        }
        // Its texels are directions, which a palette would make into facets.
        if (roll.sheet.is_normal_map) {
            roll.sheet.options.colors = 0;
            roll.sheet.options.premultiplied = false;
        }
        ARRAY_PUSH(&export->rolls, roll);
        if (view_leader(plan, i) != VIEW_NONE) {
            export->rolls.items[view_leader(plan, i)].sheet.normals = roll.sheet.stem;
        }
    }
}

typedef struct Layouts {
    const SheetPlan *plan;
    Roll *rolls;
    UnityPast *const *pasts;
    Error *errors;
} Layouts;

// Where a format needs whole clips, that comes before staying on a page.
static void pack_sheet(Sheet *sheet, const UnityPast *past) {
    layout_packed(sheet, PACK_USUAL_EFFORT);
    if (!past) {
        return;
    }
    FrameHome *homes = unity_past_homes(past, sheet);
    layout_keep_pages(sheet, homes, PACK_USUAL_EFFORT);
    Error split;
    if (sheet->pages_kept && !formats_check_pages(sheet, &split)) {
        layout_packed(sheet, PACK_USUAL_EFFORT);
    }
    mem_free(homes);
}

static void lay_out(void *context, size_t view) {
    const Layouts *layouts = context;
    Sheet *sheet = &layouts->rolls[view].sheet;
    Error *error = &layouts->errors[view];
    if (view_leader(layouts->plan, view) != VIEW_NONE || !sheet_set_rest(sheet, error)) {
        return;
    }
    if (sheet->options.layout == SHEET_PACKED) {
        pack_sheet(sheet, layouts->pasts[view]);
    } else if (!layout_grid(sheet, error)) {
        return;
    }
    formats_check_pages(sheet, error);
}

static bool lay_out_all(Export *export, const SheetPlan *plan, Pool *pool, Error *error) {
    Layouts layouts = {plan, export->rolls.items, export->pasts,
                       arena_alloc(&export->arena, plan->views.count, sizeof(Error))};
    pool_run(pool, plan->views.count, lay_out, &layouts);
    for (size_t view = 0; view < plan->views.count; view++) {
        if (layouts.errors[view].kind != ERROR_NONE) {
            *error = layouts.errors[view];
            return false;
        }
        if (view_leader(plan, view) != VIEW_NONE) {
            sheet_copy_layout(&layouts.rolls[view].sheet,
                              &layouts.rolls[view_leader(plan, view)].sheet);
        }
    }
    return true;
}

static bool read_pasts(Export *export, const SheetPlan *plan, Error *error) {
    const bool lasting = formats_need(plan->options.formats, NEEDS_LASTING_PAGES);
    bool fine = true;
    for (size_t i = 0; i < export->rolls.count && lasting && fine; i++) {
        export->pasts[i] = unity_past_read(&export->rolls.items[i].sheet, error);
        fine = export->pasts[i] != NULL;
    }
    return fine;
}

static bool add_sheet(Export *export, size_t view, Pool *pool, Error *error) {
    const size_t first = export->bundle.files.count;
    bundle_add_sheet(&export->bundle, &export->rolls.items[view].sheet, pool);
    bool fine = true;
    for (size_t i = first; i < export->bundle.files.count && fine; i++) {
        BundleFile *file = &export->bundle.files.items[i];
        if (file->format && file->format->needs & NEEDS_LASTING_PAGES) {
            fine = unity_past_keep(export->pasts[view], file, error);
        }
    }
    return fine;
}

static bool gather_files(Export *export, const SheetPlan *plan, Pool *pool, Error *error) {
    Arena *arena = &export->arena;
    for (size_t i = 0; i < export->rolls.count; i++) {
        const Roll *roll = &export->rolls.items[i];
        if (!add_sheet(export, i, pool, error)) {
            return false;
        }
        if (roll->has_data) {
            Text text = {0};
            data_file(roll->sheet.scale, roll->data.items, &text);
            const char *stem = stem_of(arena, plan->name, NULL, roll->sheet.scale);
            const char *path = arena_format(arena, "%s%s.data.json", plan->folder, stem);
            bundle_add_text(&export->bundle, (BundleFile){.kind = BUNDLE_DATA, .path = path},
                            &text);
        }
    }
    if (plan->html) {
        Text text = {0};
        viewer_write(&export->bundle, plan->name, &text);
        const char *path = arena_format(arena, "%s%s.html", plan->folder, plan->name);
        bundle_add_text(&export->bundle, (BundleFile){.kind = BUNDLE_VIEWER, .path = path}, &text);
    }
    return true;
}

static bool write_files(Export *export, bool named, Text *warnings, Error *error) {
    if (!titles_claim(&export->bundle, named, error)) {
        return false;
    }
    export->leftovers = leftovers_find(&export->bundle, warnings);
    return bundle_write(&export->bundle, error) && leftovers_remove(&export->leftovers, error);
}

static void warn_of_splits(const Sheet *sheet, Text *warnings) {
    for (size_t i = 0; i < sheet->clips.count; i++) {
        if (sheet_clip_page(sheet, &sheet->clips.items[i]) == SHEET_SPLIT) {
            text_format(
                warnings,
                "%s%s.png: warning: the clip '%s' does not fit one page of %d%s, so it runs "
                "over several%s\n",
                sheet->folder, sheet->stem, sheet->clips.items[i].name,
                sheet_side_limit(&sheet->options),
                sheet->pages_kept ? " while sprites keep their pages for Unity" : "",
                sheet->pages_kept ? "; to pack afresh, remove the sheet's .meta files, which loses "
                                    "Unity's references and settings"
                                  : "");
            return;
        }
    }
}

bool export_run(Export *export, const SheetPlan *plan, Text *warnings, Error *error) {
    start_rolls(export, plan);
    bool fine = formats_check_stem(plan->options.formats, plan->name, error);
    for (size_t i = 0; i < plan->takes.count && fine; i++) {
        fine = film_take(plan, &plan->takes.items[i], export->rolls.items, &export->arena, error);
    }
    Pool *pool = pool_create(plan->takes.items[0].job.threads);
    fine = fine && read_pasts(export, plan, error) && lay_out_all(export, plan, pool, error) &&
           gather_files(export, plan, pool, error);
    pool_destroy(pool);
    fine = fine && write_files(export, plan->named, warnings, error);
    for (size_t i = 0; i < export->rolls.count && fine; i++) {
        warn_of_splits(&export->rolls.items[i].sheet, warnings);
        if (export->pasts[i]) {
            unity_warn_of_moves(export->pasts[i], &export->rolls.items[i].sheet, warnings);
        }
    }
    return fine;
}

void export_free(Export *export) {
    bundle_free(&export->bundle);
    leftovers_free(&export->leftovers);
    for (size_t i = 0; i < export->rolls.count; i++) {
        sheet_free(&export->rolls.items[i].sheet);
        ARRAY_FREE(&export->rolls.items[i].data);
        unity_past_free(export->pasts[i]);
    }
    ARRAY_FREE(&export->rolls);
    arena_free(&export->arena);
}
