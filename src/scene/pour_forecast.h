// What each vessel will hold when a pour starts, where that can be known without simulating.
#pragma once

#include "scene/pour.h"

typedef struct Forecast Forecast;

Forecast *forecast_create(const Scene *scene);
void forecast_destroy(Forecast *forecast);

// Whether the stock of this pour, which is the next in time, is known.
bool forecast_stock(const Forecast *forecast, const Pour *pour, PourStock *stock);
void forecast_apply(Forecast *forecast, const Pour *pour, Volume amount);
// From here on this vessel's contents are not known.
void forecast_forget(Forecast *forecast, uint32_t vessel);
