// Draws the regions that act on particles: drains and force fields.
#pragma once

#include "draw/list.h"

Lister drain_list;
Lister field_list;
