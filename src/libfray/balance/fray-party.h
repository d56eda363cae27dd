/* One party for many encounters: giving it to them, and finding the level at which it wins each.
 * An encounter's party is its first side. */
#pragma once

#include "balance/fray-simulate.h"

#define FRAY_USUAL_LEVEL_BATTLES 400
#define FRAY_USUAL_TOP_LEVEL 99
#define FRAY_USUAL_WIN_RATE 0.9

/* A new map of the "fighters", the "level" and the "items" of the party of @encounter, inherited or not. Each
 * entrant is a map. NULL if there is no such encounter. */
FrayValue *fray_party_read (FrayValue *pack, const char *encounter);
/* Has all of @party, which is such a map and the caller's own, fight at @level. */
void fray_party_set_level (FrayValue *party, guint level);
/* A new pack. @parties leads from the ids of encounters to their new parties. */
FrayValue *fray_parties_give (FrayValue *pack, FrayValue *parties);

/* Finds for each of the list @encounters the lowest level, up to @top_level, at which its party wins at least
 * @win_rate of the battles. It takes a higher level to be no worse. The result is as `levels --json` prints.
 */
FrayValue *fray_find_levels (FrayRules *rules, const FraySimulation *simulation, FrayValue *encounters,
                             double win_rate, guint top_level, GCancellable *cancellable, GError **error);
/* A new pack, in which each party has the level that such a @result found for it. */
FrayValue *fray_levels_apply (FrayValue *result, FrayValue *pack);
/* One of its "encounters" for people, such as "Level 12: wins 93%". */
char *fray_levels_describe (FrayValue *result, FrayValue *entry);
