// The range and the ticks of a chart's axis.
#pragma once

#include "draw/annotation/reading.h"

typedef struct Scale {
    Interval range; // in the unit that is shown
    double step;
    int64_t first, last; // the ticks are at these multiples of the step, and those between
    NumberFormat format; // of a tick, which is in that unit already
} Scale;

// `ticks` is how many there is room for.
Scale scale_of_x(const Canvas *canvas, const Chart *chart, double ticks);
Scale scale_of_y(const Canvas *canvas, const Chart *chart, Interval x, double ticks);
// How far along the axis a value lies, from 0 to 1 within its range.
double scale_share(const Scale *scale, double value);

// A formula's value at `x`, both in the units that are shown.
double scale_formula(const Canvas *canvas, const Chart *chart, const Plot *plot, double x);
