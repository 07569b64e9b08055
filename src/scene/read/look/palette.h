// The scene's `palette`.
#pragma once

#include "scene/read/loader.h"

extern const KeyType KEY_PALETTE; // const Swatches *
