/* The inputs of a battle that a game begins: with its own line-up, or from a save. docs/games.md has both. */
#pragma once

#include "record/fray-match.h"

/* Changes the encounter of @match, or the first stage of its campaign, as the map @setup says. Gives a new
 * reference to the rules to play it by, which are @rules with that encounter added; or NULL. */
FrayRules *fray_match_set_up (FrayMatch *match, FrayRules *rules, FrayValue *setup, GError **error);

/* The match that goes on from where @replay stops, by the replay's own pack. NULL unless it verifies. Its
 * `earlier` is the run that has verified it, and has the rules. */
FrayMatch *fray_match_new_resuming (FrayValue *replay, GError **error);
