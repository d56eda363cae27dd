/* Checks a replay's actions, and each result against the state that the earlier ones left. */
#include "replay/fray-replay-check-private.h"

#include <glib/gi18n.h>

static FrayState
state_before (const FrayReplayChecker *checker)
{
  return fray_state_at (checker->replay, checker->seq - 1);
}

static const char *
get_id (const FrayReplayChecker *checker, const char *key)
{
  return fray_value_get_string (checker->holder, key);
}

static const FrayEntity *
get_target (const FrayReplayChecker *checker)
{
  return fray_replay_target (checker->replay, get_id (checker, "target"));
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
  const char *list = list_for_kind (get_id (checker, "kind"));
  FrayValue *first = fray_value_at (fray_value_get (action->value, "results"), 0);
  double first_seq = fray_value_get_number (first, "seq", G_MAXDOUBLE);

  fray_checker_need_entity (checker, "actor", get_id (checker, "actor"), FRAY_N_ENTITY_KINDS);
  FRAY_VALUE_EACH (target, fray_value_get (action->value, "targets")) {
    char key[sizeof "targets.4294967295"];
    g_snprintf (key, sizeof key, "targets.%u", target_index);
    fray_checker_need_entity (checker, key, fray_value_string (target), FRAY_N_ENTITY_KINDS);
  }
  if (list && !fray_replay_used (checker->replay, action))
    fray_checker_need_row (checker, "uses", get_id (checker, "uses"), list);
  if (fray_value_get_number (action->value, "after_seq", 0) > first_seq)
    FRAY_CHECKER_ERROR (checker, "after_seq", _ ("the action cannot begin after its own result, number %.0f"),
                        first_seq);
}

static void
check_item (FrayReplayChecker *checker)
{
  const FrayEntity *side = get_target (checker);
  const char *item = get_id (checker, "item");
  g_autoptr (FrayValue) none = fray_value_new_number (0);

  if (!side || side->kind != FRAY_ENTITY_SIDE)
    return;
  FrayValue *held = fray_state_read (state_before (checker), fray_track_find (side->items, item), NULL);
  fray_checker_need_row (checker, "item", item, "items");
  fray_checker_check_before (checker, "before", item, held ? held : none);
  if (fray_value_get_number (checker->holder, "after", 0) < 0)
    FRAY_CHECKER_ERROR (checker, "after", "%s", _ ("an item’s count cannot be below 0"));
}

static void
check_skill (FrayReplayChecker *checker, FrayResultType type)
{
  const FrayEntity *fighter = get_target (checker);
  const char *skill = get_id (checker, "skill");

  fray_checker_need_row (checker, "skill", skill, "skills");
  /* A fighter whose skills are not listed may have any. */
  if (type == FRAY_RESULT_SKILL_REMOVED && fighter && fray_value_get (fighter->value, "skills") &&
      !checker->is_view &&
      !fray_value_has_string (fray_state_get (state_before (checker), fighter, FRAY_ASPECT_SKILLS), skill))
    FRAY_CHECKER_ERROR (checker, "skill", _ ("the fighter has no skill “%s”"), skill);
}

static void
check_new_fighter (FrayReplayChecker *checker)
{
  const char *target = get_id (checker, "target");

  fray_checker_visit (checker, fray_value_get (checker->holder, "fighter"), "fighter");
  if (get_id (checker, "id") && g_strcmp0 (get_id (checker, "id"), target) != 0)
    FRAY_CHECKER_ERROR (checker, "id", _ ("this must be the same as the result’s target, “%s”"), target);
  fray_checker_check_fighter (checker, target);
}

static void
check_move (FrayReplayChecker *checker)
{
  const FrayEntity *card = fray_replay_target (checker->replay, get_id (checker, "card"));
  const char *zone = fray_value_string (fray_state_get (state_before (checker), card, FRAY_ASPECT_PLACE));
  gboolean lists_cards = fray_value_length (fray_value_get (checker->replay->root, "cards")) > 0;

  if (!card || card->kind != FRAY_ENTITY_CARD)
    return;
  fray_checker_need_row (checker, "kind", get_id (checker, "kind"), "cards");
  if (card->born == checker->seq && !get_id (checker, "kind") && lists_cards && !checker->is_view)
    FRAY_CHECKER_ERROR (checker, "card", _ ("there is no card “%s”; a new one needs its “kind”"), card->id);
  else if (zone && !get_id (checker, "from"))
    FRAY_CHECKER_ERROR (checker, "from", _ ("the card “%s” is in “%s”, so the move must come from there"),
                        card->id, zone);
}

/* In a view the cards of an unseen zone get new stand-ins, so only their number must stay. */
static void
check_shuffle (FrayReplayChecker *checker)
{
  const FrayEntity *zone = fray_replay_zone (checker->replay, get_id (checker, "zone"));
  FrayValue *before = fray_state_get (state_before (checker), zone, FRAY_ASPECT_CARDS);
  FrayValue *after = fray_value_get (checker->holder, "cards");
  g_autoptr (GHashTable) left = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_same = fray_value_length (before) == fray_value_length (after);

  FRAY_VALUE_EACH (card, before)
    if (fray_value_string (card))
      g_hash_table_add (left, (gpointer) fray_value_string (card));
  FRAY_VALUE_EACH (card, after)
    if (!checker->is_view && fray_value_string (card) &&
        !g_hash_table_remove (left, fray_value_string (card)))
      is_same = FALSE;
  if (zone && !is_same)
    FRAY_CHECKER_ERROR (checker, "cards", _ ("these are not the cards that “%s” holds"), zone->id);
}

static void
check_reveal (FrayReplayChecker *checker)
{
  const char *stat = get_id (checker, "stat");
  FrayValue *held = fray_state_stat (state_before (checker), get_target (checker), stat);

  fray_checker_need_entity (checker, "card", get_id (checker, "card"), FRAY_ENTITY_CARD);
  if (held && !checker->is_view)
    fray_checker_check_before (checker, "value", stat, held);
}

static void
check_phase_end (FrayReplayChecker *checker)
{
  const FrayEntity *battle = fray_replay_target (checker->replay, "battle");
  FrayValue *open = fray_state_get (state_before (checker), battle, FRAY_ASPECT_PHASES);
  const char *innermost = fray_value_get_string (fray_value_at (open, fray_value_length (open) - 1), "phase");

  if (!innermost)
    FRAY_CHECKER_ERROR (checker, "type", "%s", _ ("no phase is open"));
  else if (get_id (checker, "phase") && !g_str_equal (get_id (checker, "phase"), innermost))
    FRAY_CHECKER_ERROR (checker, "phase", _ ("the phase that is open is “%s”"), innermost);
}

/* A result of the user's own type may be about anything, so this is only a warning. */
static void
check_foreign_target (FrayReplayChecker *checker)
{
  const char *id = get_id (checker, "target");
  const FrayEntity *target = get_target (checker);

  if (id && (!target || (target->kind == FRAY_ENTITY_OTHER && !target->owner)))
    fray_checker_report (checker, FRAY_FAULT_WARNING, "target",
                         g_strdup_printf (_ ("there is no fighter, side or card “%s”"), id));
}

static void
check_result (FrayReplayChecker *checker, const FrayResult *result)
{
  if (result->type == FRAY_RESULT_UNKNOWN) {
    check_foreign_target (checker);
    return;
  }
  fray_checker_need_entity (checker, "source", get_id (checker, "source"), FRAY_N_ENTITY_KINDS);
  if (result->type != FRAY_RESULT_CREATE)
    fray_checker_need_entity (checker, "target", get_id (checker, "target"), FRAY_N_ENTITY_KINDS);
  switch (result->type) {
  case FRAY_RESULT_DAMAGE:
  case FRAY_RESULT_HEAL:
  case FRAY_RESULT_CHANGE:
  case FRAY_RESULT_MODIFIED:
  case FRAY_RESULT_TEAM:
    fray_checker_check_stat_result (checker, result);
    break;
  case FRAY_RESULT_EFFECT_ADDED:
    fray_checker_need_row (checker, "effect", get_id (checker, "effect"), "effects");
    break;
  case FRAY_RESULT_ITEM:
    check_item (checker);
    break;
  case FRAY_RESULT_SKILL_ADDED:
  case FRAY_RESULT_SKILL_REMOVED:
    check_skill (checker, result->type);
    break;
  case FRAY_RESULT_CREATE:
  case FRAY_RESULT_BECOME:
    check_new_fighter (checker);
    break;
  case FRAY_RESULT_MOVE:
    check_move (checker);
    break;
  case FRAY_RESULT_SHUFFLE:
    check_shuffle (checker);
    break;
  case FRAY_RESULT_REVEAL:
    check_reveal (checker);
    break;
  case FRAY_RESULT_PHASE_END:
    check_phase_end (checker);
    break;
  default:
    break;
  }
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
