// A `pour` prescribes its flow, so its last liquid has to run on over a bottle's shoulder.
#pragma once

#include "draw/shape/vessel/contents.h"

// Bends the top of the liquid over the shoulder, and lets the last of it run dry towards the lip.
// `runoff` is as in the frame.
void rivulet_add(Contents *contents, double runoff);
// Makes that top the pool's again.
void rivulet_remove(Contents *contents);
