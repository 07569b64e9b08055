// Colours between stops. canvas.h declares the functions that paint with them.
#pragma once

#include "scene/scene.h"

// Premultiplied, so that a stop which is transparent lends no colour.
Color gradient_at(const GradientStop *stops, size_t count, double at);
