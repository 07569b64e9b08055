// The listers of the objects that explain a scene. They lie over everything else, in their order.
#pragma once

#include "draw/list.h"

Lister text_list, arrow_list, chart_list, image_list;
// For any other object: while it draws itself in or out, its outline is traced.
Lister tracing_list;

// Adds an item of the overlay, unless it is empty or out of view. Mixes `values` into `state`.
void annotation_add(const Canvas *canvas, DrawList *list, DrawItem item, const void *values,
                    size_t bytes);
