/* A fighter in a battle that is being played. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

#define FRAY_TYPE_COMBATANT (fray_combatant_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayCombatant, fray_combatant, FRAY, COMBATANT, GObject)

FRAY_API const char *fray_combatant_get_id (FrayCombatant *combatant);
FRAY_API double fray_combatant_get_stat (FrayCombatant *combatant, const char *stat);

G_END_DECLS
