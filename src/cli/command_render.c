#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "cli/farm.h"
#include "run/programme.h"
#include "run/render.h"
#include "sink/frames.h"
#include "sink/subtitles.h"

enum { MOST_PLAYS = 65535 };

static Paths choose_outputs(Request *request, const Arguments *arguments) {
    const Words *given = &arguments->values[OPTION_OUTPUT];
    const Scene *scene = request->scene;
    Paths paths = {0};
    for (size_t i = 0; i < given->count; i++) {
        ARRAY_PUSH(&paths, given->items[i]);
    }
    for (size_t i = 0; i < scene->outputs.count && given->count == 0; i++) {
        ARRAY_PUSH(&paths, scene->outputs.items[i]);
    }
    if (paths.count == 0) {
        ARRAY_PUSH(&paths, arena_format(&request->arena, "out/%s.mp4", scene->name));
    }
    return paths;
}

static bool check_times(const Job *job, Paths paths, Text *warnings, Error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (frames_is_still(path) && job->moments.count > 1) {
            return error_set(error, ERROR_INPUT,
                             "'%s' is one picture, but --at names %zu times; write to a folder, as "
                             "in -o frames/",
                             path, job->moments.count);
        }
        if (!frames_is_still(path) && !frames_is_series(path)) {
            text_format(warnings, "%s: warning: it holds only the frames that --at names\n", path);
        }
    }
    return true;
}

// The scene's reader has seen where the folder leads, but not the frames in it.
static bool check_links(const Job *job, Paths paths, Error *error) {
    bool fine = true;
    for (size_t i = 0; i < paths.count; i++) {
        for (size_t k = 0;
             k < job->moments.count && fine && (k == 0 || frames_is_series(paths.items[i])); k++) {
            char *path = frames_path(paths.items[i], job->moments.items[k]);
            struct stat status;
            if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)) {
                fine = error_set(error, ERROR_INPUT, "'%s' is a link; only -o writes through one",
                                 path);
            }
            mem_free(path);
        }
    }
    return fine;
}

// A program that reads the folder would take them for part of this video.
static void warn_of_leftovers(const Job *job, const char *path, Text *warnings) {
    const int64_t count = job->clip ? 0 : scene_frame_count(job->scene);
    if (frames_is_series(path) && job->moments.count == (size_t)count) {
        char *next = frames_path(path, (Moment){.number = count});
        if (file_stamp(next) != 0) {
            text_format(
                warnings,
                "%s: warning: it lies past the last frame, and is left from an earlier render\n",
                next);
        }
        mem_free(next);
    }
}

static void summarize(const Job *job, const Programme *programme, const char *path) {
    if (programme && subtitles_is_file(path)) {
        const size_t captions = programme->captions.count;
        fprintf(stderr, "%s: %zu caption%s\n", path, captions, captions == 1 ? "" : "s");
        return;
    }
    const size_t count = frames_is_still(path) ? 1 : job->moments.count;
    fprintf(stderr, "%s: %zu frame%s of %dx%d", path, count, count == 1 ? "" : "s",
            job->painter.width, job->painter.height);
    struct stat status;
    if (!frames_is_series(path) && stat(path, &status) == 0) {
        const double size = (double)status.st_size;
        fprintf(stderr, ", %.1f %s", size / (size < 1e6 ? 1e3 : 1e6), size < 1e6 ? "kB" : "MB");
    }
    fputc('\n', stderr);
}

static void render(Request *request, const Arguments *arguments, Error *error) {
    Job *job = &request->job;
    moments_sort(&job->moments);
    const Programme *programme =
        arguments_has(arguments, OPTION_AT) ? NULL : programme_of(&request->arena, job);
    const double start = job->moments.count > 0 ? job->moments.items[0].video_time : 0;
    const char *label = NULL;
    if (!farm_narrow(request, arguments, &label, error) || job->moments.count == 0) {
        return;
    }
    Text warnings = {0};
    Paths paths = choose_outputs(request, arguments);
    farm_name_outputs(request, arguments, paths, &warnings);
    farm_resume(request, arguments);
    SinkSettings settings = pipeline_settings(job, NULL, &warnings);
    settings.comment = label;
    settings.programme = programme;
    settings.sequel = job->moments.items[0].video_time > start;
    const bool done =
        arguments_integer(arguments, OPTION_QUALITY, 1, 100, &settings.quality, error) &&
        arguments_integer(arguments, OPTION_LOOP, 0, MOST_PLAYS, &settings.plays, error) &&
        (!arguments_has(arguments, OPTION_AT) || check_times(job, paths, &warnings, error)) &&
        (arguments_has(arguments, OPTION_OUTPUT) || request->scene->outputs.count == 0 ||
         check_links(job, paths, error)) &&
        render_outputs(job, settings, paths, error);
    progress_clear();
    for (size_t i = 0; i < paths.count && done; i++) {
        warn_of_leftovers(job, paths.items[i], &warnings);
    }
    if (done) {
        request_report(&warnings);
    }
    if (done && !arguments_has(arguments, OPTION_QUIET)) {
        for (size_t i = 0; i < paths.count; i++) {
            summarize(job, programme, paths.items[i]);
        }
        fprintf(stderr, "Done in %.1f s.\n", progress_elapsed(&request->bar));
    }
    ARRAY_FREE(&warnings);
    ARRAY_FREE(&paths);
}

ExitStatus command_render(const Arguments *arguments) {
    return request_serve(arguments, render);
}
