// What a vessel casts around it: a shadow, light that has come through its liquid, and a glow.
#pragma once

#include "draw/list.h"

void shadow_list(const Canvas *canvas, uint32_t vessel, uint64_t state, DrawList *list);
