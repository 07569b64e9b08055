// A tap's nozzle.
#pragma once

#include "draw/list.h"

Lister tap_list;
