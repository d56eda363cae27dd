/* A battle that is kept running between answers, so that an answer costs only what follows from it.
 *
 * It records nothing but the answers. They give the same battle again, and that is how its replay is made. */
#pragma once

#include "record/fray-match.h"

typedef struct FrayLiveBattle FrayLiveBattle;

/* Sets up the battle of @match, which must outlive it. NULL if it cannot start. */
FrayLiveBattle *fray_live_battle_new (const FrayMatch *match, GError **error);
void fray_live_battle_free (FrayLiveBattle *live);

/* Plays through the match's choices, and on to a person's question or the end. FALSE if a rule fails. */
gboolean fray_live_battle_start (FrayLiveBattle *live, GError **error);
/* While it waits: whether @choice answers the question. If not, @error lists the legal ones. */
gboolean fray_live_battle_allows (FrayLiveBattle *live, const char *choice, GError **error);
/* Gives a choice that is allowed, and plays on in the same way. */
gboolean fray_live_battle_choose (FrayLiveBattle *live, const char *choice, GError **error);

/* NULL once the battle has ended or failed. @run gets the run that owns the question. Both are borrowed. */
const FrayRunQuestion *fray_live_battle_get_question (const FrayLiveBattle *live, FrayRun **run);
guint fray_live_battle_get_round (const FrayLiveBattle *live);
/* Whether it is a stage that has been won, and another follows. */
gboolean fray_live_battle_leads_on (const FrayLiveBattle *live);
/* A new list of all who have entered, in order: maps of "id", "template", "name", "side", "place" and
 * "stats". */
FrayValue *fray_live_battle_list_fighters (FrayLiveBattle *live);

/* Runs the battle so far again, with a recorder. */
FrayRun *fray_live_battle_record (const FrayLiveBattle *live, GError **error);
