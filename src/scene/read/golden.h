// The key `golden`: what `test` overlooks in this scene's pictures.
#pragma once

#include "keys/table.h"

extern const KeyTable GOLDEN_KEYS; // into GoldenSettings
extern const KeyTable IGNORED_KEYS;
