// What must hold of every stream in every frame.
#pragma once

#include "support/play.h"

// Fails the test if a stream of the last frame has a gap at its source or at the surface that it
// has landed on, or goes through glass.
void assert_streams_are_sound(const Play *play);
