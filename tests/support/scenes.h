// Scenes for tests, written as YAML.
#pragma once

#include "scene/scene.h"

// Each prints the report and fails the test on any error. Free the result with scene_free.
Scene *scene_from_text(const char *yaml);
Scene *scene_from_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
// `path` is relative to the project's folder.
Scene *scene_from_project(const char *path);

// The report on a scene that must be refused; it lasts until the next call.
const char *scene_refusal(const char *yaml);
