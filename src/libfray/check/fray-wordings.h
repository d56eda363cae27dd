/* A hash of each piece of the pack's own wording that a view can show. With these, look-ahead tells whether
 * two battles would read the same, and makes no text (vm/fray-witness.h). */
#pragma once

#include "check/fray-rules-private.h"

/* A new table of hashes, by the FrayMessage of each text, the step of each phase, and the FRAY_ENTRANT_KEY()
 * of each entrant of @encounter that has a name of its own. It needs a deep stack. */
GHashTable *fray_hash_wordings (const FrayRules *rules, const FrayEncounterRow *encounter);

/* @number counts a side's fighters from 1. */
#define FRAY_ENTRANT_KEY(side, number) GSIZE_TO_POINTER ((gsize) (number) *FRAY_MAX_SIDES + (side))
