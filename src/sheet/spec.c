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
    const Job *job = &variants[variant].job;
    size_t other = 0;
    if (names_find(&spec->clips, name, &other)) {
        return other == variant ||
               error_set(error, ERROR_INPUT, "the variants %s and %s would both have a clip '%s'",
                         variants[other].vars, variants[variant].vars, name);
    }
    names_put(&spec->clips, name, variant);
    ARRAY_PUSH(
        &variants[variant].clips,
        (VariantClip){clip, name, clip_shown(&spec->arena, job->scene, clip, job->painter.shown)});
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
    for (size_t i = 0; i < view && views[view].passes & PASSES_VECTORS; i++) {
        if (views[i].passes == PASSES_FULL && views[i].scale == views[view].scale) {
            return i;
        }
    }
    return VIEW_NONE;
}

static bool has_layer_parts(const SheetView *view) {
    return view->layer == 0 &&
           (view->passes == 1U << PASS_LAYERS || view->passes == 1U << PASS_SHADE);
}

static bool has_stream_part(const SheetView *view) {
    return view->layer == 0 && view->passes & PASSES_TINTED;
}

size_t view_part_count(const SheetView *view, uint32_t layers) {
    return (has_layer_parts(view) ? layers : 1) + has_stream_part(view);
}

// The stream is the second part, since the first is always there.
uint32_t view_part_layer(const SheetView *view, size_t part) {
    if (has_stream_part(view) && part > 0) {
        return part == 1 ? LAYER_STREAM : (uint32_t)part;
    }
    return has_layer_parts(view) ? (uint32_t)part + 1 : view->layer;
}

const char *view_part_name(Arena *arena, const SheetView *view, size_t part, const char *clip) {
    const uint32_t layer = view_part_layer(view, part);
    return layer == view->layer    ? clip
           : layer == LAYER_STREAM ? arena_format(arena, "%s_stream", clip)
                                   : arena_format(arena, "%s_layer%u", clip, layer - 1);
}
