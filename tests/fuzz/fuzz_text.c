// The `text` of a label: marks, live values with their formats, and formulas, read and laid out.
#include "base/escape.h"
#include "fuzz.h"
#include "load/load.h"
#include "scene/scene.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    char *words = fuzz_text(bytes, count);
    Text yaml = {0}, report = {0};
    text_format(&yaml, "objects:\n"
                       "- {type: vessel, name: cup, shape: box, fill: 9}\n"
                       "- {type: tower, name: t, rows: 2, glass: {shape: box}}\n"
                       "- {type: body, name: b}\n"
                       "- type: text\n  text: ");
    escape_json(&yaml, words);
    Scene *scene = scene_parse("scene.yaml", yaml.items, yaml.count, (SceneOverrides){0}, &report);
    REQUIRE(scene ? isfinite(track_number(&scene->camera.height, 0)) : report.count > 0);
    scene_free(scene);
    ARRAY_FREE(&yaml);
    ARRAY_FREE(&report);
    mem_free(words);
    return 0;
}
