/* Some rounds of a replay, as a replay of their own. docs/sharing.md says what a cut holds. */
#pragma once

#include "replay/fray-replay.h"

/* A new replay of the rounds numbered @first to @last, whose entry is the state as the first of them begins.
 * It has no seed, inputs or pack, since running those would give the whole battle. NULL, with
 * FRAY_ERROR_UNKNOWN, if there is none of those rounds. */
FrayValue *fray_replay_cut (const FrayReplay *replay, guint first, guint last, GError **error);
