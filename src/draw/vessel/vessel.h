// The items that draw a vessel, or every glass of a tower.
#pragma once

#include "draw/list.h"

Lister vessel_list;
// A hash of its pose, its colour and its layers.
uint64_t vessel_state(const Canvas *canvas, uint32_t vessel);
