// Draws walls and pipes. Still ones that follow each other and look alike are drawn as one piece,
// so their joints do not show.
#pragma once

#include "draw/list.h"

Lister wall_list;
