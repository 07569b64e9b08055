// Works out what the scene leaves unsaid of its camera: it fits the objects and their labels into
// the room that titles, charts and captions leave on the screen.
#pragma once

#include "scene/scene.h"

// `fringe` is around shadows and corks, which are shown with no margin. Returns the first view.
Box framing_apply(Scene *scene, Box fringe);
