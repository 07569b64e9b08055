// Hashes that tell whether two scenes are the same, after includes, variables and --set. Comments
// and layout do not count, and the contents of the files that a scene names do.
#pragma once

#include "scene/scene.h"

// These read the files.
uint64_t digest_of_scene(const Scene *scene);
// Leaves out what only changes the picture.
uint64_t digest_of_simulation(const Scene *scene);

// Sets the scene's `digests`, once it has loaded with no error. Its first `documents` files are the
// YAML ones.
struct Loader;
void digest_note(const struct Loader *loader, size_t documents);
