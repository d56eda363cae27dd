/* What the files of this folder share. */
#pragma once

#include "session/fray-live-battle.h"
#include "session/fray-session-private.h"

/* A session is its inputs. The live battle and the recorded run both follow from them, and each is made only
 * for a caller that needs it. */
struct _FraySession {
  GObject parent_instance;
  FrayMatch *match; /* The inputs, as far as the last run. A live battle keeps the answers after those. */
  FrayLiveBattle *live;
  FrayQuestion *question;
  GListStore *fighters; /* NULL until it is asked for. */

  /* Made by the _async calls. */
  FrayRun *run;
  FrayReplay *replay;
  guint given;
};

/* Drops the live battle, which must go before the match changes. */
void fray_session_forget_live (FraySession *session);
/* Tells watchers that the battle has moved. */
void fray_session_notify_moved (FraySession *session, gboolean round_changed, gboolean finished_changed);

/* @asked belongs to @run. */
FrayQuestion *fray_question_new (FrayRun *run, const FrayRunQuestion *asked);
/* A new `question` event. */
FrayValue *fray_question_describe (const FrayRunQuestion *asked);
/* @description may be NULL. */
FrayOption *fray_option_new (const char *id, const char *label, const char *description);

/* @row is one of those of fray_live_battle_list_fighters(). */
FrayCombatant *fray_combatant_new (FrayValue *row);
void fray_combatant_update (FrayCombatant *combatant, FrayValue *row);
