/* A row of a pack's encounters. */
#pragma once

#include "model/fray-row.h"

G_BEGIN_DECLS

#define FRAY_TYPE_ENCOUNTER (fray_encounter_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayEncounter, fray_encounter, FRAY, ENCOUNTER, FrayRow)

G_END_DECLS
