/* What the two halves of cutting a replay share. */
#pragma once

#include "replay/fray-state.h"

/* Makes the entry of @root, a copy of the replay's own, the same as @state. Returns a new list of the results
 * that give the rest of that state, for which an entry has no keys. They have no `seq` yet. */
FrayValue *fray_cut_write_entry (FrayState state, FrayValue *root);
/* Takes @key out of @map, if it is there. */
void fray_cut_drop_key (FrayValue *map, const char *key);
