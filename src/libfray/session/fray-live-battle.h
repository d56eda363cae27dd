/* A battle that is kept running between answers, so that an answer costs only what follows from it.
 *
 * It records nothing but the answers. They give the same battle again, and that is how its replay is made. */
#pragma once

#include "record/fray-match.h"

typedef struct FrayLiveBattle FrayLiveBattle;

/* Sets up the battle of @match, which must outlive it, by the @rules of its pack, and plays through its
 * choices. NULL if it cannot start. */
FrayLiveBattle *fray_live_battle_new (FrayRules *rules, const FrayMatch *match, GError **error);
void fray_live_battle_free (FrayLiveBattle *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayLiveBattle, fray_live_battle_free)

/* Plays on to the next question, and lets the computer answer unless it is a person's. FALSE, with nothing
 * done, once the battle waits for a person, or has ended or failed. */
gboolean fray_live_battle_step (FrayLiveBattle *live);
/* Takes all such steps. FALSE if the battle has failed. */
gboolean fray_live_battle_play_on (FrayLiveBattle *live, GError **error);
/* While it waits: whether @choice answers the question. If not, @error lists the legal ones. */
gboolean fray_live_battle_allows (FrayLiveBattle *live, const char *choice, GError **error);
/* Gives a choice that is allowed. The next step goes on from there. */
void fray_live_battle_choose (FrayLiveBattle *live, const char *choice);

/* The next event (docs/pipe.md), which the caller owns; NULL until the battle moves again. */
FrayValue *fray_live_battle_next_event (FrayLiveBattle *live);

/* NULL unless the battle waits for a person. @run gets the run that owns the question. Both are borrowed. */
const FrayRunQuestion *fray_live_battle_get_question (const FrayLiveBattle *live, FrayRun **run);
/* Borrowed. The second is NULL unless the battle has failed. */
FrayRules *fray_live_battle_get_rules (const FrayLiveBattle *live);
const GError *fray_live_battle_get_failure (const FrayLiveBattle *live);
guint fray_live_battle_get_round (const FrayLiveBattle *live);
/* Whether it is a stage that has been won, and another follows. */
gboolean fray_live_battle_leads_on (const FrayLiveBattle *live);
/* A new list of all who have entered, in order: maps of "id", "template", "name", "side", "place" and
 * "stats". */
FrayValue *fray_live_battle_list_fighters (FrayLiveBattle *live);

/* Runs the battle so far again, with a recorder. */
FrayRun *fray_live_battle_record (const FrayLiveBattle *live, GError **error);
/* A new match for the stage after this one, which is that of @match and must lead on. */
FrayMatch *fray_live_battle_lead_on (const FrayLiveBattle *live, const FrayMatch *match, GError **error);
