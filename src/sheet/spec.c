#include "sheet/spec.h"

#include "sheet/formats/formats.h"

void spec_add_view(SheetSpec *spec, SheetView view) {
    for (size_t i = 0; i < spec->views.count; i++) {
        const SheetView *other = &spec->views.items[i];
        if (other->passes == view.passes && other->layer == view.layer &&
            other->scale == view.scale) {
            return;
        }
    }
    ARRAY_PUSH(&spec->views, view);
    SheetView *views = spec->views.items;
    for (size_t i = spec->views.count - 1; i > 0 && !view.pass && views[i - 1].pass; i--) {
        views[i] = views[i - 1];
        views[i - 1] = view;
    }
}

void spec_set_scene(SheetSpec *spec, size_t variant, Scene *scene, Job job) {
    // Unless the scene asks for a background, a sprite has none.
    if (scene->background.kind == BACKGROUND_STYLE) {
        scene->background = (Background){.kind = BACKGROUND_COLOR};
    }
    spec->name = spec->name ? spec->name : arena_format(&spec->arena, "%s-sheet", scene->name);
    spec->variants.items[variant].job = job;
}

bool spec_add_clip(SheetSpec *spec, size_t variant, const Clip *clip, Error *error) {
    Variant *variants = spec->variants.items;
    const char *name = arena_format(&spec->arena, "%s%s", clip->name, variants[variant].suffix);
    size_t other = 0;
    if (names_find(&spec->clips, name, &other)) {
        return other == variant ||
               error_set(error, ERROR_INPUT, "the variants %s and %s would both have a clip '%s'",
                         variants[other].vars, variants[variant].vars, name);
    }
    names_put(&spec->clips, name, variant);
    ARRAY_PUSH(&variants[variant].clips, (VariantClip){clip, name});
    return formats_check_name(spec->options.formats, name, error);
}

bool spec_has_one_size(const SheetSpec *spec) {
    const Frame start = {0};
    const double first = lens_pixels_per_cm(lens_of(spec->variants.items, 1), &start);
    bool one = true;
    for (size_t i = 1; i < spec->variants.count && one; i++) {
        one = fabs(lens_pixels_per_cm(lens_of(&spec->variants.items[i], 1), &start) / first - 1) <=
              1e-6;
    }
    return one;
}

void spec_free(SheetSpec *spec) {
    for (size_t i = 0; i < spec->variants.count; i++) {
        ARRAY_FREE(&spec->variants.items[i].sets);
        ARRAY_FREE(&spec->variants.items[i].clips);
    }
    ARRAY_FREE(&spec->variants);
    ARRAY_FREE(&spec->views);
    names_free(&spec->clips);
    arena_free(&spec->arena);
}

size_t view_leader(const SheetSpec *spec, size_t view) {
    const SheetView *views = spec->views.items;
    for (size_t i = 0; i < view && views[view].passes == 1U << PASS_NORMAL; i++) {
        if (views[i].passes == PASSES_FULL && views[i].scale == views[view].scale) {
            return i;
        }
    }
    return VIEW_NONE;
}
