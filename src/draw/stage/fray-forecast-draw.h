/* A forecast as a card on the stage, and in words. */
#pragma once

#include "draw/stage/fray-piece-draw.h"
#include "record/fray-forecast.h"

/* Draws it beside @subject, which is what it must not cover. With no prospects it draws nothing. */
void fray_forecast_draw (const FrayBrush *brush, const FrayForecast *forecast, const char *title,
                         FrayBox subject);
/* A line for each prospect: "Wolf: Hit 75% · Damage 6–9 · Falls 40%". */
char *fray_forecast_describe (const FrayForecast *forecast, FrayState state);
