// The pipeline, with a sink that records what it is given. CI also runs this under ThreadSanitizer.
#include <string.h>

#include "base/hash.h"
#include "render/render.h"
#include "support/sandbox.h"
#include "support/scenes.h"

enum { FRAMES = 24 };

static const char SCENE[] =
    "size: 64x48\n"
    "duration: 0.8s\n"
    "particles: {spacing: 0.5}\n"
    "objects:\n"
    "  - {type: vessel, name: cup, shape: cup, fill: 80%, angle: {0s: 0, 0.5s: 70}}\n"
    "  - {type: vessel, shape: box, size: [12, 8], at: [16, 0], particles: true}\n"
    "  - {type: blob, shape: box, size: [5, 5], at: [14, 9]}\n";

typedef struct Recorder {
    Sink sink;
    size_t every;                        // it takes one moment in so many
    size_t fail_preparing, fail_writing; // at this index plus one
    uint64_t pictures[FRAMES], states[FRAMES];
    size_t indices[FRAMES];
    size_t count, followed;
    bool wrong, finished;
} Recorder;

static uint64_t hash_picture(const Picture *picture) {
    return hash_bytes(0, picture->pixels, (size_t)picture->width * picture->height * 4);
}

static bool takes(const Sink *sink, size_t index, Moment moment) {
    return index % ((const Recorder *)sink)->every == 0;
}

static bool prepare(const Sink *sink, const SinkInput *input, Bytes *prepared, Error *error) {
    const uint64_t hashes[] = {hash_picture(input->picture),
                               input->previous ? hash_picture(input->previous) : 0};
    bytes_append(prepared, hashes, sizeof hashes);
    return input->index + 1 != ((const Recorder *)sink)->fail_preparing ||
           error_set(error, ERROR_SYSTEM, "preparing");
}

static bool changes_are_marked(const SinkInput *input) {
    const Picture *picture = input->picture;
    for (size_t i = 0; input->changed && i < (size_t)picture->width * picture->height; i++) {
        const size_t x = i % picture->width, y = i / picture->width;
        if (picture->pixels[i] != input->previous->pixels[i] &&
            !input->changed[y / TILE_HEIGHT * tiles_across(picture) + x / TILE_WIDTH]) {
            return false;
        }
    }
    return true;
}

// cmocka cannot fail a test from another thread, so this only takes notes.
static bool record(Sink *sink, const SinkInput *input, const Bytes *prepared, Error *error) {
    Recorder *recorder = (Recorder *)sink;
    uint64_t hashes[2];
    memcpy(hashes, prepared->items, sizeof hashes);
    const size_t n = recorder->count++;
    recorder->wrong |= prepared->count != sizeof hashes || !changes_are_marked(input) ||
                       hashes[0] != hash_picture(input->picture) ||
                       input->frame->video_time != input->moment.video_time ||
                       (input->previous && (n == 0 || hashes[1] != recorder->pictures[n - 1]));
    recorder->followed += input->previous != NULL;
    recorder->pictures[n] = hashes[0];
    recorder->states[n] = input->frame->hash;
    recorder->indices[n] = input->index;
    return input->index + 1 != recorder->fail_writing || error_set(error, ERROR_SYSTEM, "writing");
}

static bool finish(Sink *sink, Error *error) {
    return ((Recorder *)sink)->finished = true;
}

static Recorder recorder_of(size_t every) {
    static const SinkMethods METHODS = {takes, prepare, record, finish, NULL};
    return (Recorder){.sink = {.methods = &METHODS}, .every = every};
}

static Scene *scene;
static Moments all;
static Recorder reference;

static Job job_of(Moments moments, uint32_t threads) {
    return (Job){.scene = scene,
                 .painter = {.width = scene->width, .height = scene->height},
                 .moments = moments,
                 .threads = threads};
}

static void run_to(Job job, Recorder *recorder) {
    Error error;
    Sink *sink = &recorder->sink;
    assert_true(pipeline_run(&job, &sink, 1, &error));
    assert_false(recorder->wrong);
    assert_true(recorder->finished);
}

static int set_up(void **state) {
    Error error;
    scene = scene_from_text(SCENE);
    assert_true(moments_add_frames(&all, scene, 0, FRAMES - 1, &error));
    reference = recorder_of(1);
    run_to(job_of(all, 1), &reference);
    return 0;
}

static int tear_down(void **state) {
    ARRAY_FREE(&all);
    scene_free(scene);
    return 0;
}

static void any_thread_count_writes_the_same_frames_in_order(void **state) {
    assert_true(reference.pictures[0] != reference.pictures[FRAMES - 1]);
    for (uint32_t threads = 2; threads < 40; threads = 3 * threads + 1) {
        Recorder each = recorder_of(1);
        Recorder some = recorder_of(5);
        Sink *sinks[] = {&each.sink, &some.sink};
        const Job job = job_of(all, threads);
        Error error;
        assert_true(pipeline_run(&job, sinks, 2, &error));
        assert_false(each.wrong || some.wrong);
        assert_int_equal(each.followed, FRAMES - 1);
        assert_memory_equal(each.pictures, reference.pictures, sizeof each.pictures);
        assert_memory_equal(each.states, reference.states, sizeof each.states);
        assert_int_equal(some.count, 5);
        for (size_t i = 0; i < some.count; i++) {
            assert_int_equal(some.indices[i], 5 * i);
            assert_true(some.pictures[i] == reference.pictures[5 * i]);
        }
    }
}

static void moments_may_come_in_any_order(void **state) {
    const size_t order[] = {20, 3, 3, 11, 0};
    Moments moments = {0};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        ARRAY_PUSH(&moments, all.items[order[i]]);
    }
    Recorder recorder = recorder_of(1);
    run_to(job_of(moments, 3), &recorder);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_true(recorder.pictures[i] == reference.pictures[order[i]]);
    }
    moments_sort(&moments);
    moments_thin(&moments, 2);
    assert_int_equal(moments.count, 2);
    assert_int_equal(moments.items[0].number, 0);
    assert_int_equal(moments.items[1].number, 20);
    ARRAY_FREE(&moments);
}

static void a_failure_stops_it_and_finishes_nothing(void **state) {
    for (uint32_t trial = 0; trial < 4; trial++) {
        Recorder recorder = recorder_of(1);
        *(trial % 2 ? &recorder.fail_writing : &recorder.fail_preparing) = 6;
        Sink *sink = &recorder.sink;
        const Job job = job_of(all, trial < 2 ? 1 : 4);
        Error error;
        assert_false(pipeline_run(&job, &sink, 1, &error));
        assert_string_equal(error.message, trial % 2 ? "writing" : "preparing");
        assert_true(recorder.count <= 5 + trial % 2);
        assert_false(recorder.finished);
    }
}

typedef struct Shares {
    double last, longest_leap;
    bool fell;
} Shares;

static void note_progress(void *context, Progress progress) {
    Shares *shares = context;
    shares->fell |= progress.share < shares->last;
    shares->longest_leap = maths_max(shares->longest_leap, progress.share - shares->last);
    shares->last = progress.share;
}

static void progress_rises_on_the_way_to_a_late_frame(void **state) {
    Shares shares = {0};
    Job job = job_of((Moments){&all.items[FRAMES - 1], 1, 1}, 2);
    job.on_progress = note_progress;
    job.context = &shares;
    Recorder recorder = recorder_of(1);
    run_to(job, &recorder);
    assert_true(recorder.pictures[0] == reference.pictures[FRAMES - 1]);
    assert_false(shares.fell);
    assert_true(shares.longest_leap < 0.5);
    assert_near(shares.last, 1, 1e-12);
}

static void every_format_has_the_same_bytes_at_any_thread_count(void **state) {
    const char *names[] = {"a.mp4", "a.webm", "a.mov", "a.gif", "a.apng", "a.webp", "a.png"};
    for (uint32_t threads = 1; threads <= 5; threads += 4) {
        Output outputs[COUNT_OF(names)];
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            outputs[i] = (Output){.path = sandbox_format("%u/%s", threads, names[i])};
        }
        const Job job = job_of(all, threads);
        Text warnings = {0};
        Error error;
        assert_true(render_outputs(&job, pipeline_settings(&job, NULL, &warnings),
                                   (Outputs){outputs, COUNT_OF(outputs), 0}, &error));
        assert_int_equal(warnings.count, 0);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_same_file(sandbox_format("1/%s", names[i]), sandbox_format("5/%s", names[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_thread_count_writes_the_same_frames_in_order),
        cmocka_unit_test(moments_may_come_in_any_order),
        cmocka_unit_test(a_failure_stops_it_and_finishes_nothing),
        cmocka_unit_test(progress_rises_on_the_way_to_a_late_frame),
        sandbox_test(every_format_has_the_same_bytes_at_any_thread_count),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
