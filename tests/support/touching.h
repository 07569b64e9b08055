// Whether glass meets glass, by the outlines that are drawn rather than by their hulls.
#pragma once

#include "scene/shape.h"

// Whether the segment crosses both faces of the glass.
bool glass_crossed(const Shape *shape, Pose pose, Vec2 from, Vec2 to);
// Whether outer faces, stems or handles cross.
bool glasses_cross(const Shape *a, Pose a_pose, const Shape *b, Pose b_pose);
