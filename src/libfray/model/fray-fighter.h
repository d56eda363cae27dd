/* A row of a pack's fighters. */
#pragma once

#include "model/fray-row.h"

G_BEGIN_DECLS

#define FRAY_TYPE_FIGHTER (fray_fighter_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayFighter, fray_fighter, FRAY, FIGHTER, FrayRow)

FRAY_API double fray_fighter_get_stat (FrayFighter *fighter, const char *stat);
FRAY_API void fray_fighter_set_stat (FrayFighter *fighter, const char *stat, double value);

G_END_DECLS
