/* What the files behind fray-replay-check.h share. They look at a replay that has been folded, as far as it
 * could be. */
#pragma once

#include "replay/fray-replay-private.h"

typedef struct {
  const FrayReplay *replay;
  FrayFaults *faults;
  gboolean is_view;    /* It is one side's view, so results are left out by design. */
  gboolean has_limits; /* Its glossary can be relied on to give the limits of its stats. */

  /* What is being checked. */
  FrayValue *holder;
  int action, result; /* As fray_replay_path() takes them; `action` is -1 outside the rounds. */
  GString *path;      /* From that action or result, or else from the top, to `holder`. */
  guint seq;          /* How many results have happened there. */
} FrayReplayChecker;

/* Moves on to @holder, at the path that @format gives. */
void fray_checker_visit (FrayReplayChecker *checker, FrayValue *holder, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
/* Reports a fault at @key of what is being checked. Takes @message. */
void fray_checker_report (FrayReplayChecker *checker, FrayFaultLevel level, const char *key, char *message);
#define FRAY_CHECKER_ERROR(checker, key, ...)                                                                \
  fray_checker_report (checker, FRAY_FAULT_ERROR, key, g_strdup_printf (__VA_ARGS__))

/* Each does nothing with no @id. The first wants a fighter, side or card that is in the battle by now, or
 * with another @kind than FRAY_N_ENTITY_KINDS one of that kind. The second wants a row of the glossary's
 * @list, if it has that list. */
void fray_checker_need_entity (FrayReplayChecker *checker, const char *key, const char *id,
                               FrayEntityKind kind);
void fray_checker_need_row (FrayReplayChecker *checker, const char *key, const char *id, const char *list);

/* fray-replay-check-entry.c */
void fray_checker_check_entry (FrayReplayChecker *checker);
/* The row that is being checked, which gives the fighter @id. */
void fray_checker_check_fighter (FrayReplayChecker *checker, const char *id);
void fray_checker_check_outcome (FrayReplayChecker *checker);

/* fray-replay-check-results.c */
void fray_checker_check_rounds (FrayReplayChecker *checker);
/* Of the result that is being checked: the state before it, the id at @key, and its target or NULL. */
FrayState fray_checker_state_before (const FrayReplayChecker *checker);
const char *fray_checker_get_id (const FrayReplayChecker *checker, const char *key);
const FrayEntity *fray_checker_get_target (const FrayReplayChecker *checker);

/* fray-replay-check-stats.c */
void fray_checker_check_stat_result (FrayReplayChecker *checker, const FrayResult *result);
/* The `stats` of the row that is being checked. */
void fray_checker_check_stats (FrayReplayChecker *checker);
/* That @key, if it is there, has the value @held, which the results so far left @name with. */
void fray_checker_check_before (FrayReplayChecker *checker, const char *key, const char *name,
                                const FrayValue *held);
