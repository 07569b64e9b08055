#include "render/video_extras.h"

#include <stdlib.h>
#include <string.h>

#include "scene/annotation/annotations.h"

// Containers count in milliseconds.
static const double SHORTEST = 0.001;

// Of two that start together, the shorter comes last, and so is the one that is kept.
static int32_t by_start(const void *first, const void *second) {
    const TimedText *a = first, *b = second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
           : a->to != b->to   ? (a->to < b->to) - (a->to > b->to)
                              : strcmp(a->text, b->text);
}

static TimedTexts cut(TimedText *items, size_t count, double start, double length) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const TimedText item = {maths_max(items[i].from - start, 0),
                                maths_min(items[i].to - start, length), items[i].text};
        if (item.to - item.from >= SHORTEST && item.text[strspn(item.text, " \n")]) {
            items[kept++] = item;
        }
    }
    return (TimedTexts){items, kept};
}

// Players know a chapter by its start alone, so each lasts until the next. An unnamed start would
// pass for part of the first, so it gets the scene's name.
static TimedTexts chapters_of(Arena *arena, const Scene *scene, double start, double length) {
    TimedText *items = arena_alloc(arena, scene->clips.count + 1, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < scene->clips.count; i++) {
        const Clip *clip = &scene->clips.items[i];
        if (clip->given) {
            items[count++] = (TimedText){clip->from, clip->to, clip->name};
        }
    }
    items[count] = (TimedText){-1, HUGE_VAL, scene->name};
    qsort(items, count + 1, sizeof *items, by_start);
    for (size_t i = 0; i <= count; i++) {
        items[i].to = i < count ? items[i + 1].from : HUGE_VAL;
    }
    return cut(items, count > 0 ? count + 1 : 0, start, length);
}

const VideoExtras *video_extras_of(Arena *arena, const Job *job) {
    const Scene *scene = job->scene;
    const Annotations *annotations = scene->annotations;
    const Rational rate = pipeline_rate(job);
    const double start = job->moments.count > 0 ? job->moments.items[0].video_time : 0;
    const double length = (double)job->moments.count * rate.denominator / rate.numerator;
    TimedText *captions = arena_alloc(arena, annotations->captions.count, sizeof *captions);
    for (size_t i = 0; i < annotations->captions.count; i++) {
        const Caption *caption = &annotations->captions.items[i];
        captions[i] = (TimedText){caption->from, caption->to, caption->text};
    }
    const VideoExtras extras = {
        .length = length,
        .captions = cut(captions, annotations->captions.count, start, length),
        .chapters = job->clip ? (TimedTexts){0} : chapters_of(arena, scene, start, length),
        .subtitle_track = annotations->subtitle_track,
        .language = annotations->language,
        .narration = annotations->narration,
        .narration_from = annotations->narration_from - start,
        .excerpt = start + length < scene_video_duration(scene) - SHORTEST};
    return arena_copy(arena, &extras, 1, sizeof extras);
}
