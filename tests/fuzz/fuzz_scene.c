// A scene file. What follows a form feed is a --set.
#include <string.h>

#include "fuzz.h"
#include "keys/paths.h"
#include "load/load.h"
#include "scene/scene.h"

// The linker puts this before paths_input, so that a run reads only the files of its own folder.
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(paths_input) __real_paths_input, __wrap_paths_input;
// NOLINTEND(bugprone-reserved-identifier)

const char *__wrap_paths_input(Report *report, const Node *name) {
    if (strchr(name->text, '/')) {
        report_error(report, name->span, "not while fuzzing");
        return NULL;
    }
    return __real_paths_input(report, name);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const uint8_t *feed = count > 0 ? memchr(bytes, '\f', count) : NULL;
    const size_t length = feed ? (size_t)(feed - bytes) : count;
    char *setting = feed ? fuzz_text(feed + 1, count - length - 1) : NULL;
    Text report = {0};
    Scene *scene = scene_parse("tests/fuzz/files/scene.yaml", (const char *)bytes, length,
                               (SceneOverrides){(const char *[]){setting}, feed != NULL}, &report);
    if (scene) {
        REQUIRE(scene_frame_count(scene) >= 1 && scene_frame_count(scene) <= 1000000);
        REQUIRE(isfinite(vec2_length(box_size(scene->extent))));
        REQUIRE(track_number(&scene->camera.height, 0) > 0);
        for (size_t i = 0; i < scene->vessels.count; i++) {
            REQUIRE(scene->vessels.items[i].shape->capacity > 0);
        }
    } else {
        REQUIRE(strstr(report.items, "error: "));
    }
    scene_free(scene);
    ARRAY_FREE(&report);
    mem_free(setting);
    return 0;
}
