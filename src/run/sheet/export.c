#include "run/sheet/export.h"

#include "run/render.h"
#include "run/sheet/easels.h"
#include "sink/sheet/formats.h"
#include "sink/sheet/layout.h"
#include "sink/sheet/pack.h"
#include "sink/sheet/viewer.h"

enum { DATA_VERSION = 1 };

static const char *stem_of(Arena *arena, const char *name, const char *pass, double scale) {
    return arena_format(arena, "%s%s%s%s", name, pass ? "." : "", pass ? pass : "",
                        scale == 1 ? "" : arena_format(arena, "@%gx", scale));
}

static void start_rolls(Export *export, const SheetPlan *plan) {
    for (size_t i = 0; i < plan->views.count; i++) {
        const View *view = &plan->views.items[i];
        Roll roll = {.sheet = {.options = plan->options,
                               .folder = plan->folder,
                               .stem = stem_of(&export->arena, plan->name, view->pass, view->scale),
                               .scale = view->scale,
                               .pass = view->pass,
                               .blocky = plan->takes.items[0].job.scene->style == STYLE_PIXEL,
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
    Error *errors;
} Layouts;

static void lay_out(void *context, size_t view) {
    const Layouts *layouts = context;
    Sheet *sheet = &layouts->rolls[view].sheet;
    Error *error = &layouts->errors[view];
    if (view_leader(layouts->plan, view) != VIEW_NONE || !sheet_set_rest(sheet, error)) {
        return;
    }
    if (sheet->options.layout == SHEET_PACKED) {
        layout_packed(sheet, PACK_USUAL_EFFORT);
    } else if (!layout_grid(sheet, error)) {
        return;
    }
    formats_check_pages(sheet, error);
}

static bool lay_out_all(Export *export, const SheetPlan *plan, Pool *pool, Error *error) {
    Layouts layouts = {plan, export->rolls.items,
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

static void gather_files(Export *export, const SheetPlan *plan, Pool *pool) {
    Arena *arena = &export->arena;
    for (size_t i = 0; i < export->rolls.count; i++) {
        const Roll *roll = &export->rolls.items[i];
        bundle_add_sheet(&export->bundle, &roll->sheet, pool);
        if (roll->has_data) {
            Text text = {0};
            text_format(&text,
                        "{\n  \"version\": %d,\n  \"scale\": %g,\n  \"clips\": {%s\n  }\n}\n",
                        DATA_VERSION, roll->sheet.scale, roll->data.items);
            const char *stem = stem_of(arena, plan->name, NULL, roll->sheet.scale);
            bundle_add_text(&export->bundle,
                            arena_format(arena, "%s%s.data.json", plan->folder, stem), &text);
        }
    }
    if (plan->html) {
        Text text = {0};
        viewer_write(&export->bundle, plan->name, &text);
        bundle_add_text(&export->bundle, arena_format(arena, "%s%s.html", plan->folder, plan->name),
                        &text);
    }
}

static bool spares_inputs(const SheetPlan *plan, const char *path, Error *error) {
    bool fine = true;
    for (size_t i = 0; i < plan->takes.count && fine; i++) {
        fine = render_spares_inputs(plan->takes.items[i].job.scene, path, error);
    }
    return fine;
}

static void warn_of_splits(const Sheet *sheet, Text *warnings) {
    for (size_t i = 0; i < sheet->clips.count; i++) {
        if (sheet_clip_page(sheet, &sheet->clips.items[i]) == SHEET_SPLIT) {
            text_format(warnings,
                        "%s%s.png: warning: the clip '%s' does not fit one page of %d, so it runs "
                        "over several\n",
                        sheet->folder, sheet->stem, sheet->clips.items[i].name,
                        sheet_side_limit(&sheet->options));
            return;
        }
    }
}

bool export_run(Export *export, const SheetPlan *plan, Text *warnings, Error *error) {
    start_rolls(export, plan);
    bool fine = true;
    for (size_t i = 0; i < plan->takes.count && fine; i++) {
        fine = film_take(plan, &plan->takes.items[i], export->rolls.items, &export->arena, error);
    }
    Pool *pool = pool_create(plan->takes.items[0].job.threads);
    fine = fine && lay_out_all(export, plan, pool, error);
    if (fine) {
        gather_files(export, plan, pool);
    }
    pool_destroy(pool);
    for (size_t i = 0; i < export->bundle.files.count && fine; i++) {
        fine = spares_inputs(plan, export->bundle.files.items[i].path, error);
    }
    fine = fine && bundle_write(&export->bundle, error);
    for (size_t i = 0; i < export->rolls.count && fine; i++) {
        warn_of_splits(&export->rolls.items[i].sheet, warnings);
    }
    return fine;
}

void export_free(Export *export) {
    bundle_free(&export->bundle);
    for (size_t i = 0; i < export->rolls.count; i++) {
        sheet_free(&export->rolls.items[i].sheet);
        ARRAY_FREE(&export->rolls.items[i].data);
    }
    ARRAY_FREE(&export->rolls);
    arena_free(&export->arena);
}
