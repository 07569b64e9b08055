#include "support/scenes.h"

#include <stdio.h>
#include <string.h>

#include "load/load.h"
#include "support/check.h"

static Scene *accepted(Scene *scene, Text *report) {
    if (!scene) {
        fputs(report->items, stderr);
    }
    ARRAY_FREE(report);
    assert_non_null(scene);
    return scene;
}

Scene *scene_from_text(const char *yaml) {
    Text report = {0};
    return accepted(scene_parse("test.yaml", yaml, strlen(yaml), (SceneOverrides){0}, &report),
                    &report);
}

Scene *scene_from_format(const char *format, ...) {
    Text yaml = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&yaml, format, arguments);
    va_end(arguments);
    Scene *scene = scene_from_text(yaml.items);
    ARRAY_FREE(&yaml);
    return scene;
}

Scene *scene_from_project(const char *path) {
    Text report = {0};
    char *full = mem_format("%s/%s", PROJECT_DIR, path);
    Scene *scene = scene_open(full, (SceneOverrides){0}, &report, &(ErrorKind){0});
    mem_free(full);
    return accepted(scene, &report);
}

const char *scene_refusal(const char *yaml) {
    static Text report;
    report.count = 0;
    if (scene_parse("test.yaml", yaml, strlen(yaml), (SceneOverrides){0}, &report)) {
        fail_msg("this scene was accepted:\n%s", yaml);
    }
    return report.items;
}
