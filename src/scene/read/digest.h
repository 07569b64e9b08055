// Hashes the document for scene/digest.h.
#pragma once

#include "scene/read/loader.h"

// Once the scene has loaded with no error.
void digest_note(const Loader *loader);
