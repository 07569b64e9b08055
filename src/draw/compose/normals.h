// A normal map for lighting a sprite: every silhouette is blown up like a balloon, so that a tube
// becomes a cylinder and a drop a dome. Red points right, green up and blue at the viewer.
#pragma once

#include "base/picture.h"

// Replaces a picture with its normals, which are opaque wherever it was visible.
void normals_from_silhouette(Picture *picture);
