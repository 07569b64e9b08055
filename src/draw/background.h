// What lies behind everything. It is fixed to the picture, not to the world.
#pragma once

#include "base/picture.h"
#include "scene/scene.h"

// Fills a transparent picture.
void background_paint(const Scene *scene, Picture *picture);
bool background_is_light(const Scene *scene);
