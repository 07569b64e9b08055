#include "sheet/film.h"

#include <stdlib.h>

#include "sheet/data.h"
#include "sheet/easels.h"

// One frame of one clip.
typedef struct Shot {
    size_t clip; // among the take's
    Moment moment;
    double order;
    Cutouts cutouts; // once it is drawn, and until it is stored
} Shot;

// One clip in one view.
typedef struct Strip {
    ARRAY(size_t) firsts; // in the sheet's frames, for each layer
    ClipData data;
} Strip;

typedef struct Film {
    Sink sink;
    const SheetPlan *plan;
    const Take *take;
    Roll *rolls;
    Arena *arena;
    Easels *easels;
    ARRAY(Shot) shots;
    Strip *strips;
} Film;

static Strip *strip_of(const Film *film, size_t clip, size_t view) {
    return &film->strips[clip * film->plan->views.count + view];
}

static Vec2 anchor_of(const Film *film, const Clip *clip, Lens lens) {
    if (film->take->anchor_vessel == SCENE_NONE) {
        return film->plan->anchor;
    }
    const Scene *scene = lens.scene;
    const Frame start = {.time = scene_simulated_time(scene, clip->from), .video_time = clip->from};
    const Pose pose =
        placement_pose(&scene->vessels.items[film->take->anchor_vessel].placement, start.time);
    const Vec2 pixel = lens_project(lens, &start, pose.origin);
    return vec2(pixel.x / lens.width, pixel.y / lens.height);
}

// `layer` is as in a Cutout.
static void add_clip(const Film *film, size_t number, size_t view, uint32_t layer) {
    const TakeClip *taken = &film->take->clips.items[number];
    const Lens lens = lens_of(film->take, film->plan->views.items[view].scale);
    const Rational rate = clip_rate(lens.scene, taken->clip);
    Sheet *sheet = &film->rolls[view].sheet;
    ARRAY_PUSH(&strip_of(film, number, view)->firsts, sheet->frames.count);
    sheet_add_clip(sheet, (SheetClip){.name = layer == 0 ? taken->name
                                                         : arena_format(film->arena, "%s_layer%u",
                                                                        taken->name, layer - 1),
                                      .fps = (double)rate.numerator / rate.denominator,
                                      .loop = taken->clip->loop,
                                      .width = lens.width,
                                      .height = lens.height,
                                      .anchor = anchor_of(film, taken->clip, lens),
                                      .count = (size_t)clip_frame_count(lens.scene, taken->clip)});
}

static bool draw_shot(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    (void)prepared;
    const Film *film = (const Film *)sink;
    return easels_draw(film->easels, input->frame, &film->shots.items[input->index].cutouts, error);
}

// Takes the cutout's sprite.
static bool store_cutout(const Film *film, const Shot *shot, Cutout *cutout, Error *error) {
    Sheet *sheet = &film->rolls[cutout->view].sheet;
    const Sprite sprite = cutout->sprite;
    const size_t leader = view_leader(film->plan, cutout->view);
    if (leader != VIEW_NONE) {
        if (sheet->sprites.count < film->rolls[leader].sheet.sprites.count) {
            ARRAY_PUSH(&sheet->sprites, sprite);
            cutout->sprite = (Sprite){0};
        }
        return true;
    }
    const Strip *strip = strip_of(film, shot->clip, cutout->view);
    if (cutout->layer > strip->firsts.count) {
        add_clip(film, shot->clip, cutout->view, cutout->layer);
    }
    const size_t first = strip->firsts.items[cutout->layer - (cutout->layer > 0)];
    cutout->sprite = (Sprite){0};
    return sheet_set_frame(sheet, first + (size_t)shot->moment.number, sprite, cutout->trim, error);
}

static void free_cutouts(Cutouts *cutouts) {
    for (size_t i = 0; i < cutouts->count; i++) {
        picture_free(&cutouts->items[i].sprite.picture);
    }
    ARRAY_FREE(cutouts);
}

static bool store_shot(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    (void)prepared;
    const Film *film = (const Film *)sink;
    Shot *shot = &film->shots.items[input->index];
    bool fine = true;
    for (size_t i = 0; i < shot->cutouts.count && fine; i++) {
        fine = store_cutout(film, shot, &shot->cutouts.items[i], error);
    }
    free_cutouts(&shot->cutouts);
    for (size_t view = 0; view < film->plan->views.count; view++) {
        if (film->rolls[view].has_data) {
            data_add_frame(&strip_of(film, shot->clip, view)->data, input->frame);
        }
    }
    return fine;
}

static int32_t by_order(const void *first, const void *second) {
    const Shot *a = first, *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    if (a->clip != b->clip) {
        return a->clip < b->clip ? -1 : 1;
    }
    return (a->moment.number > b->moment.number) - (a->moment.number < b->moment.number);
}

// Clips may overlap and come in any order, but the simulation only runs forwards.
static void list_shots(Film *film) {
    const Scene *scene = film->take->job.scene;
    for (size_t number = 0; number < film->take->clips.count; number++) {
        const Clip *clip = film->take->clips.items[number].clip;
        for (int64_t index = 0; index < clip_frame_count(scene, clip); index++) {
            const Moment moment = moments_of_clip(scene, clip, index);
            ARRAY_PUSH(&film->shots,
                       (Shot){.clip = number,
                              .moment = moment,
                              .order = moment.video_time + clip->warmup / scene->speed});
        }
    }
    if (film->shots.count > 1) {
        qsort(film->shots.items, film->shots.count, sizeof(Shot), by_order);
    }
}

static void start_strips(const Film *film) {
    for (size_t clip = 0; clip < film->take->clips.count; clip++) {
        for (size_t view = 0; view < film->plan->views.count; view++) {
            const View *seen = &film->plan->views.items[view];
            strip_of(film, clip, view)->data = (ClipData){.take = film->take,
                                                          .clip = &film->take->clips.items[clip],
                                                          .lens = lens_of(film->take, seen->scale)};
            if (view_leader(film->plan, view) == VIEW_NONE) {
                add_clip(film, clip, view, view_has_layers(seen));
            }
        }
    }
}

static void finish_strips(const Film *film) {
    Text vessels = {0};
    if (film->plan->data) {
        data_vessels(film->take, &vessels);
    }
    for (size_t clip = 0; clip < film->take->clips.count; clip++) {
        for (size_t view = 0; view < film->plan->views.count; view++) {
            Roll *roll = &film->rolls[view];
            Strip *strip = strip_of(film, clip, view);
            if (roll->has_data) {
                text_format(&roll->data, "%s\n", roll->data.count > 0 ? "," : "");
                data_finish(&strip->data, vessels.items, &roll->data);
            }
            ARRAY_FREE(&strip->firsts);
        }
    }
    ARRAY_FREE(&vessels);
}

bool film_take(const SheetPlan *plan, const Take *take, Roll *rolls, Arena *arena, Error *error) {
    static const SinkMethods METHODS = {.prepare = draw_shot, .write = store_shot};
    Film film = {.sink.methods = &METHODS,
                 .plan = plan,
                 .take = take,
                 .rolls = rolls,
                 .arena = arena,
                 .easels = easels_create(plan, take),
                 .strips = mem_alloc(take->clips.count * plan->views.count, sizeof(Strip))};
    list_shots(&film);
    start_strips(&film);
    Job job = take->job;
    job.painter = (PainterOptions){0};
    job.moments = (Moments){0};
    for (size_t i = 0; i < film.shots.count; i++) {
        ARRAY_PUSH(&job.moments, film.shots.items[i].moment);
    }
    const bool done = pipeline_run(&job, (Sink *[]){&film.sink}, 1, error);
    finish_strips(&film);
    for (size_t i = 0; i < film.shots.count; i++) {
        free_cutouts(&film.shots.items[i].cutouts);
    }
    ARRAY_FREE(&film.shots);
    ARRAY_FREE(&job.moments);
    easels_destroy(film.easels);
    mem_free(film.strips);
    return done;
}
