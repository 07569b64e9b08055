// The items that draw a vessel, or every glass of a tower.
#pragma once

#include "draw/list.h"

Lister vessel_list;
