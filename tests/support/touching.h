// Whether glass meets glass, by the outlines that are drawn rather than by their hulls.
#pragma once

#include "scene/glassware.h"

// Whether the segment crosses both faces of the glass.
bool glass_crossed(const Glassware *shape, Pose pose, Vec2 from, Vec2 to);
// Whether outer faces, stems or handles cross.
bool glasses_cross(const Glassware *a, Pose a_pose, const Glassware *b, Pose b_pose);
