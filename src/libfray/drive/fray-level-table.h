/* A fighter's stats at each level, as the engine works them out. */
#pragma once

#include "check/fray-rules.h"

#include <gio/gio.h>

/* A list with a map for each level from 1 to @top:
 *
 *   "base"    its numbers by the ids of their stats, before any modifier; for a pool, the maximum
 *   "stats"   the same with the modifiers of its own skills and equipment, and with its derived numbers
 *   "skills"  the ids of its skills
 *
 * @fighter is a row, which need not be one of the pack's. It checks the pack anew, so call it off the main
 * thread. */
FrayValue *fray_level_table_new (FrayValue *pack, FrayValue *fighter, guint top, GError **error);

/* For the tables of many fighters: one check of @pack, from which that of each @fighter's id is read. */
FrayRules *fray_level_table_check_pack (FrayValue *pack);
FrayValue *fray_level_table_read (FrayRules *rules, const char *fighter, guint top, GError **error);
