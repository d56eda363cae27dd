/* A fighter's stats at each level, as the engine works them out. */
#pragma once

#include "base/fray-value.h"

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
