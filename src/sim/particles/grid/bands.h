// Shares a pass over the grid between threads.
#pragma once

#include "sim/particles/state.h"

typedef void BandTask(const Particles *particles, RowBand *band);
typedef void CutTask(Particles *particles, const WallCut *cut);

void bands_run(Particles *particles, BandTask *task);
double bands_sum(const Particles *particles, size_t which);
// In order, on one thread.
void cuts_visit(Particles *particles, CutTask *task);
