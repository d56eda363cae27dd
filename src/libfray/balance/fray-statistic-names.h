/* What people call the statistics of an encounter or a campaign. */
#pragma once

#include "base/fray-value.h"

/* The usual ones, as a new list of maps of "id" (a path) and "name". The sides' win rates come first, and
 * then the pack's measures. @pack may have errors. */
FrayValue *fray_statistics_list (FrayValue *pack, const char *encounter);
/* Such as "Win rate of Heroes"; or @path itself if it is an unusual one, or if @pack is NULL. */
char *fray_statistic_name (FrayValue *pack, const char *encounter, const char *path);
/* The "fighters" that an encounter gives to @side, or inherits for it. Borrowed. */
FrayValue *fray_encounter_find_entrants (FrayValue *pack, const char *encounter, const char *side);
/* The name of the encounter or the campaign @id, or that id. */
const char *fray_encounter_name (FrayValue *pack, const char *id);
