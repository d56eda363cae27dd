/* The results that set, reveal or hide a stat, or count an item. `reveal` may also show a card. */
#include "replay/fray-format-private.h"
#include "replay/fray-result-class.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the figures' size: a smaller gap between an amount and what moved is only the error of subtracting. */
#define NOISE 1e-12
#define MOST_MODIFIED_AT_ONCE 16 /* That are still read as the doing of the line above them. */

/* What a `damage` or a `heal` did. */
typedef struct {
  gboolean is_known; /* Otherwise only its values can be told. */
  double moved;      /* How far health really went. */
  double excess;     /* What a limit cut off its amount, or 0. */
} Movement;

/* clang-format off */
#define STAT_KEYS(holds) RESULT_KEYS ( \
  KEY ("target", TARGET_ID, NEEDED), \
  KEY ("stat", ID, NEEDED), \
  KEY ("amount", NUMBER, 0), \
  KEY ("before", holds, 0), \
  KEY ("after", holds, NEEDED), \
  KEY ("cause", ID, 0), \
  KEY ("edited", FLAG, 0), \
  KEY ("seen_as", ANYTHING, MAP))
/* clang-format on */

/* damage, heal, change, modified and team. */

static void
add_to_total (FrayReducer *reducer, const FrayEntity *entity, FrayAspect aspect, double amount)
{
  double total =
    fray_value_number (fray_state_get (fray_reducer_state (reducer), entity, aspect), 0) + amount;

  if (entity && isfinite (total))
    fray_reducer_set_aspect (reducer, (FrayEntity *) entity, aspect,
                             fray_reducer_keep (reducer, fray_value_new_number (total)));
}

/* Counts what health really changed by, so overkill adds nothing. */
static void
add_to_totals (FrayReducer *reducer, const FrayResult *result, const FrayEntity *target, const char *stat)
{
  const FrayEntity *source =
    fray_replay_target (reducer->replay, fray_value_get_string (result->value, "source"));
  double after = fray_value_get_number (result->value, "after", 0);
  double gain =
    after - fray_value_number (fray_state_stat (fray_reducer_state (reducer), target, stat), after);

  if (result->type == FRAY_RESULT_HEAL) {
    add_to_total (reducer, source ? source : target, FRAY_ASPECT_HEALED, gain);
    return;
  }
  add_to_total (reducer, target, FRAY_ASPECT_TAKEN, -gain);
  add_to_total (reducer, source == target ? NULL : source, FRAY_ASPECT_DEALT, -gain);
}

static gboolean
fold_stat (FrayReducer *reducer, const FrayResult *result, const char *after_key)
{
  const char *id = fray_value_get_string (result->value, "target");
  const char *stat = fray_value_get_string (result->value, "stat");
  FrayValue *after = fray_value_get (result->value, after_key);
  FrayEntity *target = (FrayEntity *) fray_replay_target (reducer->replay, id);

  if (!id || !stat || !after)
    return TRUE;
  if (!target) {
    g_autofree char *first = g_strndup (id, strcspn (id, "/"));
    FrayEntity *owner = (FrayEntity *) fray_replay_target (reducer->replay, first);
    if (!owner && result->type != FRAY_RESULT_UNKNOWN)
      return fray_reducer_refuse (
        reducer, FRAY_FAULT_UNREADABLE, result->value, "target",
        fray_replay_suggest (reducer->replay, reducer->faults, FRAY_N_ENTITY_KINDS, id,
                             g_strdup_printf (_ ("there is no fighter, side or card “%s”"), id)));
    target = fray_reducer_add_entity (reducer, FRAY_ENTITY_OTHER, id, NULL);
    if (!target)
      return FALSE;
    target->owner = owner;
  }
  if (result->type <= FRAY_RESULT_HEAL)
    add_to_totals (reducer, result, target, stat);
  return fray_reducer_set_track (reducer, target->stats, stat, after);
}

gboolean
fray_fold_stat_result (FrayReducer *reducer, const FrayResult *result)
{
  return fold_stat (reducer, result, "after");
}

/* The value of the stat before the result that leads to @state. */
static FrayValue *
value_before (FrayState state, const FrayResult *result)
{
  FrayValue *stated = fray_value_get (result->value, "before");
  const FrayEntity *target =
    fray_replay_target (state.replay, fray_value_get_string (result->value, "target"));

  if (stated)
    return stated;
  return fray_state_stat (fray_state_at (state.replay, state.seq - 1), target,
                          fray_value_get_string (result->value, "stat"));
}

static gboolean
stands_at_a_limit (FrayState state, const FrayResult *result, double value)
{
  const char *stat = fray_value_get_string (result->value, "stat");
  const FrayEntity *target =
    fray_replay_target (state.replay, fray_value_get_string (result->value, "target"));
  FrayValue *row = fray_replay_look_up (state.replay, "stats", stat);

  if (result->type == FRAY_RESULT_DAMAGE)
    return value == fray_value_get_number (row, "min", 0);
  return value == fray_value_number (fray_state_maximum (state, target, stat), NAN) ||
         value == fray_value_get_number (row, "max", NAN);
}

static Movement
find_movement (FrayState state, const FrayResult *result)
{
  double amount = fray_value_get_number (result->value, "amount", NAN);
  double before = fray_value_number (value_before (state, result), NAN);
  double after = fray_value_get_number (result->value, "after", NAN);
  double moved = result->type == FRAY_RESULT_DAMAGE ? before - after : after - before;

  if (result->type != FRAY_RESULT_DAMAGE && result->type != FRAY_RESULT_HEAL)
    return (Movement){ FALSE };
  if (isnan (before))
    return (Movement){ amount >= 0, amount };
  if (!isfinite (moved) || moved < 0)
    return (Movement){ FALSE };

  double gap = amount - moved;
  if (fabs (gap) <= NOISE * MAX (fabs (before), amount))
    return (Movement){ TRUE, moved > 0 ? amount : 0 };
  /* Less than 1 may be the stat's rounding, which is no excess. */
  gboolean is_excess = gap >= 1 || (gap > 0 && stands_at_a_limit (state, result, after));
  return (Movement){ TRUE, moved, is_excess ? gap : 0 };
}

/* "excess 70", or NULL. */
static char *
tell_excess (Movement movement)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (movement.excess == 0)
    return NULL;
  /* Translators: the part of some damage or healing that had no effect, as health was at its limit. */
  return g_strdup_printf (_ ("excess %s"), fray_number_show (movement.excess, buffer));
}

char *
fray_words_excess (FrayState state, const FrayResult *result)
{
  return tell_excess (find_movement (state, result));
}

char *
fray_words_amount (const FrayReplay *replay, guint seq)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const FrayResult *result = fray_replay_result (replay, seq);
  Movement movement = find_movement (fray_state_at (replay, seq), result);
  const char *note = fray_value_text (fray_value_get (result->value, "note"), NULL);
  g_autofree char *excess = tell_excess (movement);

  if (!movement.is_known)
    return fray_words_result_brief (replay, seq, 1);
  GString *text = g_string_new (result->type == FRAY_RESULT_DAMAGE ? "−" : "+");
  g_string_append (text, fray_number_show (movement.moved, buffer));
  if (note)
    fray_words_join (text, " ", g_strdup (note));
  if (excess)
    fray_words_append_remark (text, excess);
  return g_string_free (text, FALSE);
}

/* "HP 30 → 19", for a result that sets a stat or an item's count. */
static char *
tell_change (FrayState state, const FrayResult *result)
{
  const char *stat = fray_value_get_string (result->value, "stat");
  FrayValue *old = value_before (state, result);
  FrayValue *new = fray_value_get (result->value, "after");
  g_autofree char *name =
    stat ? fray_words_stat (state.replay, stat)
         : g_strdup (fray_replay_name (state.replay, "items", fray_value_get_string (result->value, "item")));
  char *texts[] = { fray_words_value (state, stat, old), fray_words_value (state, stat, new) };

  /* A change too small for the usual decimals is still a change. */
  if (fray_value_kind (old) == FRAY_VALUE_NUMBER)
    fray_words_tell_apart (texts, old, new);
  g_autofree char *before = texts[0];
  g_autofree char *after = texts[1];
  if (fray_value_kind (old) == FRAY_VALUE_NULL)
    return g_strdup_printf (_ ("%s is now %s"), name, after);
  if (g_str_equal (before, after))
    return g_strdup_printf (_ ("%s stays at %s"), name, after);
  return g_strdup_printf ("%s %s → %s", name, before, after);
}

static char *
tell_health (const FrayTelling *telling)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  Movement movement = find_movement (telling->state, telling->result);

  if (!movement.is_known)
    return g_strdup_printf (_ ("%s: %s"), telling->who, telling->detail);
  const char *moved = fray_number_show (movement.moved, buffer);
  if (telling->result->type == FRAY_RESULT_DAMAGE)
    return g_strdup_printf (_ ("%s takes %s damage: %s"), telling->who, moved, telling->detail);
  return g_strdup_printf (_ ("%s heals %s: %s"), telling->who, moved, telling->detail);
}

const FrayResultClass fray_result_class_damage = {
  .keys = STAT_KEYS (NUMBER),
  .fold = fray_fold_stat_result,
  .check = fray_checker_check_stat_result,
  .detail = tell_change,
  .sentence = tell_health,
};

const FrayResultClass fray_result_class_heal = {
  .keys = STAT_KEYS (NUMBER),
  .fold = fray_fold_stat_result,
  .check = fray_checker_check_stat_result,
  .detail = tell_change,
  .sentence = tell_health,
};

const FrayResultClass fray_result_class_change = {
  .keys = STAT_KEYS (VALUE),
  .fold = fray_fold_stat_result,
  .check = fray_checker_check_stat_result,
  .detail = tell_change,
};

/* Whether the line above has just told of the effect @id, whose modifiers then need no naming. */
static gboolean
follows_effect (FrayState state, const char *id)
{
  for (guint seq = state.seq - 1; seq > 0 && state.seq - seq <= MOST_MODIFIED_AT_ONCE; seq--) {
    const FrayResult *earlier = fray_replay_result (state.replay, seq);
    if (earlier->type != FRAY_RESULT_MODIFIED)
      return g_strcmp0 (fray_value_get_string (earlier->value, "effect"), id) == 0;
  }
  return FALSE;
}

/* "Attack 100 → 130 (Last Stand)". */
static char *
tell_modified (FrayState state, const FrayResult *result)
{
  static const char *const lists[] = { "skills", "items", "cards", "effects", "terrain" };
  const char *cause = fray_value_get_string (result->value, "cause");
  g_autofree char *change = tell_change (state, result);

  if (!cause || follows_effect (state, cause))
    return g_steal_pointer (&change);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (fray_replay_look_up (state.replay, lists[i], cause))
      return g_strdup_printf (_ ("%s (%s)"), change, fray_replay_name (state.replay, lists[i], cause));
  return g_strdup_printf (_ ("%s (%s)"), change, cause);
}

const FrayResultClass fray_result_class_modified = {
  .keys = STAT_KEYS (VALUE),
  .fold = fray_fold_stat_result,
  .check = fray_checker_check_stat_result,
  .detail = tell_modified,
};

const FrayResultClass fray_result_class_team = {
  .keys = STAT_KEYS (VALUE),
  .fold = fray_fold_stat_result,
  .check = fray_checker_check_stat_result,
  .detail = tell_change,
};

/* item. */

static gboolean
fold_item (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *side = fray_reducer_need_entity (reducer, result->value, "target", FRAY_ENTITY_SIDE);

  return side && fray_reducer_set_track (reducer, side->items, fray_value_get_string (result->value, "item"),
                                         fray_value_get (result->value, "after"));
}

static void
check_item (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *side = fray_checker_get_target (checker);
  const char *item = fray_checker_get_id (checker, "item");
  g_autoptr (FrayValue) none = fray_value_new_number (0);

  if (!side || side->kind != FRAY_ENTITY_SIDE)
    return;
  FrayValue *held =
    fray_state_read (fray_checker_state_before (checker), fray_track_find (side->items, item), NULL);
  fray_checker_need_row (checker, "item", item, "items");
  fray_checker_check_before (checker, "before", item, held ? held : none);
  if (fray_value_get_number (checker->holder, "after", 0) < 0)
    FRAY_CHECKER_ERROR (checker, "after", "%s", _ ("an item’s count cannot be below 0"));
}

const FrayResultClass fray_result_class_item = {
  .keys = RESULT_KEYS (KEY ("target", SIDE_ID, NEEDED), KEY ("item", ID, NEEDED), KEY ("before", NUMBER, 0),
                       KEY ("after", NUMBER, NEEDED)),
  .fold = fold_item,
  .check = check_item,
  .detail = tell_change,
};

/* reveal and conceal. */

static gboolean
fold_reveal (FrayReducer *reducer, const FrayResult *result)
{
  return fold_stat (reducer, result, "value");
}

static void
check_reveal (FrayReplayChecker *checker, const FrayResult *result)
{
  const char *stat = fray_checker_get_id (checker, "stat");
  FrayValue *held =
    fray_state_stat (fray_checker_state_before (checker), fray_checker_get_target (checker), stat);

  fray_checker_need_entity (checker, "card", fray_checker_get_id (checker, "card"), FRAY_ENTITY_CARD);
  if (held && !checker->is_view)
    fray_checker_check_before (checker, "value", stat, held);
}

static char *
tell_reveal (const FrayTelling *telling)
{
  FrayState state = telling->state;
  const FrayValue *value = telling->result->value;
  const char *who = telling->who;
  const char *stat = fray_value_get_string (value, "stat");

  if (!stat) {
    g_autofree char *card = fray_words_target (state, fray_value_get_string (value, "card"));
    return *who ? g_strdup_printf (_ ("%s shows %s"), who, card) : g_strdup_printf (_ ("%s is shown"), card);
  }
  g_autofree char *name = fray_words_stat (state.replay, stat);
  g_autofree char *shown = fray_words_value (state, stat, fray_value_get (value, "value"));
  return g_strdup_printf (_ ("%s’s %s is revealed: %s"), who, name, shown);
}

const FrayResultClass fray_result_class_reveal = {
  .keys = RESULT_KEYS (KEY ("card", CARD_ID, 0), KEY ("target", TARGET_ID, 0), KEY ("stat", ID, 0),
                       KEY ("value", VALUE, 0)),
  .fold = fold_reveal,
  .check = check_reveal,
  .sentence = tell_reveal,
};

static char *
tell_conceal (const FrayTelling *telling)
{
  const char *stat = fray_value_get_string (telling->result->value, "stat");
  g_autofree char *name = fray_words_stat (telling->state.replay, stat);

  return g_strdup_printf (_ ("%s’s %s is hidden again"), telling->who, name);
}

const FrayResultClass fray_result_class_conceal = {
  .keys = RESULT_KEYS (KEY ("target", TARGET_ID, NEEDED), KEY ("stat", ID, NEEDED), KEY ("after", VALUE, 0)),
  .fold = fray_fold_stat_result,
  .sentence = tell_conceal,
};
