#include "sheet/easels.h"

#include <pthread.h>

typedef struct Easel {
    size_t view;
    uint32_t layer;
    Painter *painter;
    Picture picture;
    TileDigests digests;
} Easel;

struct Easels {
    const SheetPlan *plan;
    const Take *take;
    pthread_mutex_t mutex;
    ARRAY(Easel) idle;
};

bool view_has_layers(const View *view) {
    return view->passes == 1U << PASS_LAYERS && view->layer == 0;
}

size_t view_leader(const SheetPlan *plan, size_t view) {
    const View *views = plan->views.items;
    for (size_t i = 0; i < view && views[view].passes == 1U << PASS_NORMAL; i++) {
        if (views[i].passes == PASSES_FULL && views[i].scale == views[view].scale) {
            return i;
        }
    }
    return VIEW_NONE;
}

Easels *easels_create(const SheetPlan *plan, const Take *take) {
    Easels *easels = mem_alloc(1, sizeof *easels);
    easels->plan = plan;
    easels->take = take;
    pthread_mutex_init(&easels->mutex, NULL);
    return easels;
}

void easels_destroy(Easels *easels) {
    for (size_t i = 0; i < easels->idle.count; i++) {
        painter_destroy(easels->idle.items[i].painter);
        picture_free(&easels->idle.items[i].picture);
        ARRAY_FREE(&easels->idle.items[i].digests);
    }
    ARRAY_FREE(&easels->idle);
    pthread_mutex_destroy(&easels->mutex);
    mem_free(easels);
}

static Easel borrow(Easels *easels, size_t view, uint32_t layer) {
    Easel easel = {.view = view, .layer = layer};
    pthread_mutex_lock(&easels->mutex);
    for (size_t i = 0; i < easels->idle.count && !easel.painter; i++) {
        if (easels->idle.items[i].view == view && easels->idle.items[i].layer == layer) {
            easel = easels->idle.items[i];
            easels->idle.items[i] = easels->idle.items[--easels->idle.count];
        }
    }
    pthread_mutex_unlock(&easels->mutex);
    if (!easel.painter) {
        const View *seen = &easels->plan->views.items[view];
        const Lens lens = lens_of(easels->take, seen->scale);
        PainterOptions options = easels->take->job.painter;
        options.width = lens.width;
        options.height = lens.height;
        options.passes = seen->passes;
        options.layer = layer > 0 ? layer : seen->layer;
        easel.painter = painter_create(lens.scene, options);
        easel.picture = picture_create(lens.width, lens.height);
    }
    return easel;
}

static Patch choose_trim(const SheetPlan *plan, const Easel *easel, const Cutouts *cutouts) {
    const size_t leader = view_leader(plan, easel->view);
    for (size_t i = 0; i < cutouts->count; i++) {
        if (cutouts->items[i].view == leader) {
            return cutouts->items[i].trim;
        }
    }
    const Picture *picture = &easel->picture;
    return sheet_trim(&plan->options, picture->width, picture->height, sheet_visible(picture));
}

static bool draw_one(Easels *easels, size_t view, uint32_t layer, const Frame *frame,
                     Cutouts *cutouts, Error *error) {
    Easel easel = borrow(easels, view, layer);
    const bool drawn = painter_redraw(easel.painter, frame, &easel.picture, &easel.digests, error);
    const Patch trim = choose_trim(easels->plan, &easel, cutouts);
    ARRAY_PUSH(cutouts, (Cutout){view, layer, sheet_cut(&easel.picture, trim), trim});
    pthread_mutex_lock(&easels->mutex);
    ARRAY_PUSH(&easels->idle, easel);
    pthread_mutex_unlock(&easels->mutex);
    return drawn;
}

// At least one, so that a sheet of layers is never without a clip.
static uint32_t most_layers(const Take *take, const Frame *frame) {
    uint32_t most = 1;
    for (size_t i = 0; i < frame->vessels.count; i++) {
        const uint32_t count = frame->vessels.items[i].layers.count;
        if (count > most && take_shows(take, take->job.scene->vessels.items[i].object)) {
            most = count;
        }
    }
    return most;
}

bool easels_draw(Easels *easels, const Frame *frame, Cutouts *cutouts, Error *error) {
    bool fine = true;
    for (size_t view = 0; view < easels->plan->views.count; view++) {
        const bool layered = view_has_layers(&easels->plan->views.items[view]);
        const uint32_t last = layered ? most_layers(easels->take, frame) : 0;
        for (uint32_t layer = layered; layer <= last && fine; layer++) {
            fine = draw_one(easels, view, layer, frame, cutouts, error);
        }
    }
    return fine;
}
