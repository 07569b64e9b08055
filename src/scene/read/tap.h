// The tap that a `fill` action brings.
#pragma once

#include "scene/read/loader.h"

// `tap` has its vessel, which `over` names, its liquid, its times and its amount. It fades in and
// out within `shown`.
bool tap_add_for_fill(Loader *loader, const Node *over, Tap tap, Interval shown);
