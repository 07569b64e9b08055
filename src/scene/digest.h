// Hashes that tell whether two scenes are the same, after includes, variables and --set. Comments
// and layout do not count, and the contents of the files that a scene names do.
#pragma once

#include "scene/scene.h"

// These read the files.
uint64_t digest_of_scene(const Scene *scene);
// Leaves out annotations, and the keys whose rows say `drawn_only`.
uint64_t digest_of_simulation(const Scene *scene);

// Of what the scene takes from this machine's fonts, which neither hash above covers: the bytes of
// those found by family or for a character, that none was found, and how an SVG's text came out.
// It is 0 for a scene with only built-in fonts and font files. Appends a short list for messages to
// `names`, such as "DejaVuSans.ttf, no font for U+05E9", or "" with 0.
uint64_t digest_of_fonts(const Scene *scene, Text *names);
