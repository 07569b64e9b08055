// Draws bodies: by their shape as crates, planks, balls and wheels.
#pragma once

#include "draw/list.h"

Lister body_list;
