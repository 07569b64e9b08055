#include "sheet/bake.h"

#include <pthread.h>
#include <stdlib.h>

#include "sheet/data.h"

typedef struct Cutout {
    size_t view;
    uint32_t layer; // from 1 in a view that has a clip for each layer; else 0
    Sprite sprite;
    Patch trim;
} Cutout;

typedef ARRAY(Cutout) Cutouts;

// Any number of threads draw at once, each with painters that it borrows.
typedef struct ViewPainter {
    size_t view;
    uint32_t layer;
    Painter *painter;
    Picture picture;
    TileDigests digests;
} ViewPainter;

// One frame of one clip.
typedef struct ClipFrame {
    size_t clip; // among the variant's
    Moment moment;
    double order;
    Cutouts cutouts; // once it is drawn, and until it is stored
} ClipFrame;

// One clip in one view.
typedef struct ClipView {
    ARRAY(size_t) firsts; // in the sheet's frames, for each layer
    ClipData data;
} ClipView;

typedef struct Baker {
    Sink sink;
    struct Baker *self; // threads get the sink as const
    const SheetSpec *spec;
    const Variant *variant;
    ViewSheet *sheets;
    Arena *arena;
    pthread_mutex_t mutex; // guards `idle`
    ARRAY(ViewPainter) idle;
    ARRAY(ClipFrame) frames;
    ClipView *clip_views;
} Baker;

static ClipView *clip_view(const Baker *baker, size_t clip, size_t view) {
    return &baker->clip_views[clip * baker->spec->views.count + view];
}

static Vec2 anchor_of(const Baker *baker, const Clip *clip, Lens lens) {
    if (baker->variant->anchor_vessel == SCENE_NONE) {
        return baker->spec->anchor;
    }
    const Scene *scene = lens.scene;
    const Frame start = {.time = scene_simulated_time(scene, clip->from), .video_time = clip->from};
    const Pose pose =
        placement_pose(&scene->vessels.items[baker->variant->anchor_vessel].placement, start.time);
    const Vec2 pixel = lens_project(lens, &start, pose.origin);
    return vec2(pixel.x / lens.width, pixel.y / lens.height);
}

// `layer` is as in a Cutout.
static void add_clip(const Baker *baker, size_t number, size_t view, uint32_t layer) {
    const VariantClip *chosen = &baker->variant->clips.items[number];
    const Lens lens = lens_of(baker->variant, baker->spec->views.items[view].scale);
    const Rational rate = clip_rate(lens.scene, chosen->clip);
    Sheet *sheet = &baker->sheets[view].sheet;
    ARRAY_PUSH(&clip_view(baker, number, view)->firsts, sheet->frames.count);
    sheet_add_clip(sheet, (SheetClip){.name = layer == 0 ? chosen->name
                                                         : arena_format(baker->arena, "%s_layer%u",
                                                                        chosen->name, layer - 1),
                                      .fps = (double)rate.numerator / rate.denominator,
                                      .loop = chosen->clip->loop,
                                      .width = lens.width,
                                      .height = lens.height,
                                      .anchor = anchor_of(baker, chosen->clip, lens),
                                      .count = (size_t)clip_frame_count(lens.scene, chosen->clip)});
}

static bool view_has_layers(const SheetView *view) {
    return view->passes == 1U << PASS_LAYERS && view->layer == 0;
}

static ViewPainter borrow(Baker *baker, size_t view, uint32_t layer) {
    ViewPainter own = {.view = view, .layer = layer};
    pthread_mutex_lock(&baker->mutex);
    for (size_t i = 0; i < baker->idle.count && !own.painter; i++) {
        if (baker->idle.items[i].view == view && baker->idle.items[i].layer == layer) {
            own = baker->idle.items[i];
            baker->idle.items[i] = baker->idle.items[--baker->idle.count];
        }
    }
    pthread_mutex_unlock(&baker->mutex);
    if (!own.painter) {
        const SheetView *seen = &baker->spec->views.items[view];
        const Lens lens = lens_of(baker->variant, seen->scale);
        PainterOptions options = baker->variant->job.painter;
        options.width = lens.width;
        options.height = lens.height;
        options.passes = seen->passes;
        options.layer = layer > 0 ? layer : seen->layer;
        own.painter = painter_create(lens.scene, options);
        own.picture = picture_create(lens.width, lens.height);
    }
    return own;
}

static Patch choose_trim(const Baker *baker, const ViewPainter *own, const Cutouts *cutouts) {
    const size_t leader = view_leader(baker->spec, own->view);
    for (size_t i = 0; i < cutouts->count; i++) {
        if (cutouts->items[i].view == leader) {
            return cutouts->items[i].trim;
        }
    }
    return sheet_trim(&baker->sheets[own->view].sheet.options, &own->picture);
}

static bool draw_one(Baker *baker, size_t view, uint32_t layer, const Frame *frame,
                     Cutouts *cutouts, Error *error) {
    ViewPainter own = borrow(baker, view, layer);
    const bool drawn = painter_redraw(own.painter, frame, &own.picture, &own.digests, error);
    const Patch trim = choose_trim(baker, &own, cutouts);
    ARRAY_PUSH(cutouts, (Cutout){view, layer, sheet_cut(&own.picture, trim), trim});
    pthread_mutex_lock(&baker->mutex);
    ARRAY_PUSH(&baker->idle, own);
    pthread_mutex_unlock(&baker->mutex);
    return drawn;
}

// At least one, so that a sheet of layers is never without a clip.
static uint32_t most_layers(const Variant *variant, const Frame *frame) {
    uint32_t most = 1;
    for (size_t i = 0; i < frame->vessels.count; i++) {
        const uint32_t count = frame->vessels.items[i].layers.count;
        if (count > most && variant_shows(variant, variant->job.scene->vessels.items[i].object)) {
            most = count;
        }
    }
    return most;
}

// Gives a frame its cutouts, in the order of the views.
static bool draw_frame(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    (void)prepared;
    Baker *baker = ((const Baker *)sink)->self;
    Cutouts *cutouts = &baker->frames.items[input->index].cutouts;
    bool fine = true;
    for (size_t view = 0; view < baker->spec->views.count; view++) {
        const bool layered = view_has_layers(&baker->spec->views.items[view]);
        const uint32_t last = layered ? most_layers(baker->variant, input->frame) : 0;
        for (uint32_t layer = layered; layer <= last && fine; layer++) {
            fine = draw_one(baker, view, layer, input->frame, cutouts, error);
        }
    }
    return fine;
}

// Takes the cutout's sprite.
static bool store_cutout(const Baker *baker, const ClipFrame *frame, Cutout *cutout, Error *error) {
    Sheet *sheet = &baker->sheets[cutout->view].sheet;
    const Sprite sprite = cutout->sprite;
    const size_t leader = view_leader(baker->spec, cutout->view);
    if (leader != VIEW_NONE) {
        if (sheet->sprites.count < baker->sheets[leader].sheet.sprites.count) {
            ARRAY_PUSH(&sheet->sprites, sprite);
            cutout->sprite = (Sprite){0};
        }
        return true;
    }
    const ClipView *seen = clip_view(baker, frame->clip, cutout->view);
    if (cutout->layer > seen->firsts.count) {
        add_clip(baker, frame->clip, cutout->view, cutout->layer);
    }
    const size_t first = seen->firsts.items[cutout->layer - (cutout->layer > 0)];
    cutout->sprite = (Sprite){0};
    return sheet_set_frame(sheet, first + (size_t)frame->moment.number, sprite, cutout->trim,
                           error);
}

static void free_cutouts(Cutouts *cutouts) {
    for (size_t i = 0; i < cutouts->count; i++) {
        picture_free(&cutouts->items[i].sprite.picture);
    }
    ARRAY_FREE(cutouts);
}

static bool store_frame(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    (void)prepared;
    const Baker *baker = (const Baker *)sink;
    ClipFrame *frame = &baker->frames.items[input->index];
    bool fine = true;
    for (size_t i = 0; i < frame->cutouts.count && fine; i++) {
        fine = store_cutout(baker, frame, &frame->cutouts.items[i], error);
    }
    free_cutouts(&frame->cutouts);
    for (size_t view = 0; view < baker->spec->views.count; view++) {
        if (baker->sheets[view].has_data) {
            data_add_frame(&clip_view(baker, frame->clip, view)->data, input->frame);
        }
    }
    return fine;
}

static int32_t by_order(const void *first, const void *second) {
    const ClipFrame *a = first, *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    if (a->clip != b->clip) {
        return a->clip < b->clip ? -1 : 1;
    }
    return (a->moment.number > b->moment.number) - (a->moment.number < b->moment.number);
}

// Clips may overlap and come in any order, but the simulation only runs forwards.
static void list_frames(Baker *baker) {
    const Scene *scene = baker->variant->job.scene;
    for (size_t number = 0; number < baker->variant->clips.count; number++) {
        const Clip *clip = baker->variant->clips.items[number].clip;
        for (int64_t index = 0; index < clip_frame_count(scene, clip); index++) {
            const Moment moment = moments_of_clip(scene, clip, index);
            ARRAY_PUSH(&baker->frames,
                       (ClipFrame){.clip = number,
                                   .moment = moment,
                                   .order = moment.video_time + clip->warmup / scene->speed});
        }
    }
    if (baker->frames.count > 1) {
        qsort(baker->frames.items, baker->frames.count, sizeof(ClipFrame), by_order);
    }
}

static void start_clips(const Baker *baker) {
    for (size_t clip = 0; clip < baker->variant->clips.count; clip++) {
        for (size_t view = 0; view < baker->spec->views.count; view++) {
            const SheetView *seen = &baker->spec->views.items[view];
            clip_view(baker, clip, view)->data =
                (ClipData){.variant = baker->variant,
                           .clip = &baker->variant->clips.items[clip],
                           .lens = lens_of(baker->variant, seen->scale)};
            if (view_leader(baker->spec, view) == VIEW_NONE) {
                add_clip(baker, clip, view, view_has_layers(seen));
            }
        }
    }
}

static void finish_clips(const Baker *baker) {
    Text vessels = {0};
    if (baker->spec->data) {
        data_vessels(baker->variant, &vessels);
    }
    for (size_t clip = 0; clip < baker->variant->clips.count; clip++) {
        for (size_t view = 0; view < baker->spec->views.count; view++) {
            ViewSheet *output = &baker->sheets[view];
            ClipView *seen = clip_view(baker, clip, view);
            if (output->has_data) {
                data_finish(&seen->data, vessels.items, &output->data);
            }
            ARRAY_FREE(&seen->firsts);
        }
    }
    ARRAY_FREE(&vessels);
}

bool bake_variant(const SheetSpec *spec, const Variant *variant, ViewSheet *sheets, Arena *arena,
                  Error *error) {
    static const SinkMethods METHODS = {.prepare = draw_frame, .write = store_frame};
    Baker baker = {.sink.methods = &METHODS,
                   .spec = spec,
                   .variant = variant,
                   .sheets = sheets,
                   .arena = arena,
                   .self = &baker,
                   .mutex = PTHREAD_MUTEX_INITIALIZER,
                   .clip_views =
                       mem_alloc(variant->clips.count * spec->views.count, sizeof(ClipView))};
    list_frames(&baker);
    start_clips(&baker);
    Job job = variant->job;
    job.painter = (PainterOptions){0};
    job.moments = (Moments){0};
    for (size_t i = 0; i < baker.frames.count; i++) {
        ARRAY_PUSH(&job.moments, baker.frames.items[i].moment);
    }
    const bool done = pipeline_run(&job, (Sink *[]){&baker.sink}, 1, error);
    finish_clips(&baker);
    for (size_t i = 0; i < baker.frames.count; i++) {
        free_cutouts(&baker.frames.items[i].cutouts);
    }
    ARRAY_FREE(&baker.frames);
    ARRAY_FREE(&job.moments);
    for (size_t i = 0; i < baker.idle.count; i++) {
        painter_destroy(baker.idle.items[i].painter);
        picture_free(&baker.idle.items[i].picture);
        ARRAY_FREE(&baker.idle.items[i].digests);
    }
    ARRAY_FREE(&baker.idle);
    mem_free(baker.clip_views);
    return done;
}
