/* Checks a replay's actions, and each result against the state that the earlier ones left. */
#include "replay/fray-replay-check-private.h"
#include "replay/fray-result-class.h"

#include <glib/gi18n.h>

FrayState
fray_checker_state_before (const FrayReplayChecker *checker)
{
  return fray_state_at (checker->replay, checker->seq - 1);
}

const char *
fray_checker_get_id (const FrayReplayChecker *checker, const char *key)
{
  return fray_value_get_string (checker->holder, key);
}

const FrayEntity *
fray_checker_get_target (const FrayReplayChecker *checker)
{
  return fray_replay_target (checker->replay, fray_checker_get_id (checker, "target"));
}

/* The list of the glossary that explains what an action of this kind uses, or NULL if it may be several. */
static const char *
list_for_kind (const char *kind)
{
  static const char *const lists[][2] = {
    { "skill", "skills" }, { "item", "items" }, { "card", "cards" }, { "effect_", "effects" }
  };

  for (guint i = 0; kind && i < G_N_ELEMENTS (lists); i++)
    if (g_str_has_prefix (kind, lists[i][0]))
      return lists[i][1];
  return NULL;
}

static void
check_action (FrayReplayChecker *checker, const FrayAction *action)
{
  const char *list = list_for_kind (fray_checker_get_id (checker, "kind"));
  FrayValue *first = fray_value_at (fray_value_get (action->value, "results"), 0);
  double first_seq = fray_value_get_number (first, "seq", G_MAXDOUBLE);

  fray_checker_need_entity (checker, "actor", fray_checker_get_id (checker, "actor"), FRAY_N_ENTITY_KINDS);
  FRAY_VALUE_EACH (target, fray_value_get (action->value, "targets")) {
    char key[sizeof "targets.4294967295"];
    g_snprintf (key, sizeof key, "targets.%u", target_index);
    fray_checker_need_entity (checker, key, fray_value_string (target), FRAY_N_ENTITY_KINDS);
  }
  if (list && !fray_replay_used (checker->replay, action))
    fray_checker_need_row (checker, "uses", fray_checker_get_id (checker, "uses"), list);
  if (fray_value_get_number (action->value, "after_seq", 0) > first_seq)
    FRAY_CHECKER_ERROR (checker, "after_seq", _ ("the action cannot begin after its own result, number %.0f"),
                        first_seq);
}

static void
check_result (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayResultClass *class_ = fray_result_class (result->type);

  if (result->type != FRAY_RESULT_UNKNOWN) {
    fray_checker_need_entity (checker, "source", fray_checker_get_id (checker, "source"),
                              FRAY_N_ENTITY_KINDS);
    if (result->type != FRAY_RESULT_CREATE)
      fray_checker_need_entity (checker, "target", fray_checker_get_id (checker, "target"),
                                FRAY_N_ENTITY_KINDS);
  }
  if (class_->check)
    class_->check (checker, result);
}

static void
move_to (FrayReplayChecker *checker, FrayValue *holder, guint action, int result, guint seq)
{
  checker->holder = holder;
  checker->action = (int) action;
  checker->result = result;
  checker->seq = seq;
  g_string_truncate (checker->path, 0);
}

void
fray_checker_check_rounds (FrayReplayChecker *checker)
{
  const FrayReplay *replay = checker->replay;
  guint last_round = 0;

  for (guint i = 0; i < replay->actions->len; i++) {
    const FrayAction *action = fray_replay_action (replay, i);
    /* It may be this very action that brings its actor on. */
    move_to (checker, action->value, i, -1, action->end);
    check_action (checker, action);
  }
  for (guint seq = 1; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    guint round = fray_replay_round_of (replay, result->action);

    move_to (checker, result->value, result->action, (int) result->position, seq);
    if (round < last_round && fray_value_get (result->value, "seq"))
      FRAY_CHECKER_ERROR (checker, "seq", _ ("this puts the result after one of round %u"), last_round);
    last_round = round;
    check_result (checker, result);
  }
}
