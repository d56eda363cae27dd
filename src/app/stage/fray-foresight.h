/* The forecasts and threats for one question, worked out on another thread as they are wanted, and kept.
 * Emits "changed" when more is known. */
#pragma once

#include "record/fray-forecast.h"

#define FRAY_TYPE_FORESIGHT (fray_foresight_get_type ())
G_DECLARE_FINAL_TYPE (FrayForesight, fray_foresight, FRAY, FORESIGHT, GObject)

/* For question number @question of @run. @probe is an answer by which to learn whether the question is of
 * where to walk, or NULL. */
FrayForesight *fray_foresight_new (FrayRun *run, guint question, const char *probe);

/* Says whose forecast is wanted now. @choice may be NULL. */
void fray_foresight_want (FrayForesight *self, const char *choice);
/* That forecast, or NULL while there is none. It is borrowed until the next "changed". */
const FrayForecast *fray_foresight_get_forecast (FrayForesight *self);
/* Of FrayThreat, or NULL while they are not known. */
const GArray *fray_foresight_get_threats (FrayForesight *self);
gboolean fray_foresight_is_of_walk (FrayForesight *self);
