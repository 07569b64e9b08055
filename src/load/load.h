// From a file to a scene that is ready to run: read, planned and framed.
#pragma once

#include "base/error.h"
#include "scene/scene.h"

// Errors and warnings are appended to `report`, ready to print. With any error, returns NULL, and
// `fault` tells whether the input or the system is to blame.
Scene *scene_open(const char *path, SceneOverrides overrides, Text *report, ErrorKind *fault);
// The same for text in memory; `path` names it in messages and anchors the files that it names.
Scene *scene_parse(const char *path, const char *text, size_t length, SceneOverrides overrides,
                   Text *report);
