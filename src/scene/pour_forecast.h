// What each vessel will hold when a pour starts, where that can be known without simulating.
#pragma once

#include "scene/pour.h"

typedef struct Forecast Forecast;

Forecast *forecast_create(const Scene *scene);
void forecast_destroy(Forecast *forecast);

// Whether the stock of this pour, which is the next in time, is known.
bool forecast_stock(Forecast *forecast, const Pour *pour, PourStock *stock);
// Whether only pours move liquid. Otherwise a stock that is known is only all but sure.
bool forecast_is_certain(const Forecast *forecast);
// After each pour has been planned or refused. `amount` counts only if it was foreseen.
void forecast_apply(Forecast *forecast, const Pour *pour, Volume amount);
