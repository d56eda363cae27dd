/* Sentences for what happened: results, and the outcome. */
#include "replay/fray-format.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the figures' size: a smaller gap between an amount and what moved is only the error of subtracting. */
#define NOISE 1e-12

/* What a `damage` or a `heal` did. */
typedef struct {
  gboolean is_known; /* Otherwise only its values can be told. */
  double moved;      /* How far health really went. */
  double excess;     /* What a limit cut off its amount, or 0. */
} Movement;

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

/* "Burning ×2, 3 rounds". */
static char *
tell_effect (FrayState state, const FrayResult *result)
{
  FrayValue *value = result->value;
  GString *text =
    g_string_new (fray_replay_name (state.replay, "effects", fray_value_get_string (value, "effect")));
  g_autoptr (GString) details = g_string_new (NULL);
  double rounds = fray_value_get_number (value, "rounds", -1);
  double stacks = fray_value_get_number (value, "stacks", 1);
  guint count = (guint) CLAMP (rounds, 0, G_MAXINT);
  FrayValue *row = fray_replay_look_up (state.replay, "effects", fray_value_get_string (value, "effect"));
  gboolean in_turns = g_strcmp0 (fray_value_get_string (row, "unit"), "turns") == 0;

  if (result->type == FRAY_RESULT_EFFECT_REMOVED)
    return g_string_free (text, FALSE);
  if (stacks > 1)
    g_string_append_printf (text, " ×%.0f", stacks);
  if (rounds >= 0 && result->type == FRAY_RESULT_EFFECT_ADDED)
    g_string_append_printf (
      details, in_turns ? ngettext ("%u turn", "%u turns", count) : ngettext ("%u round", "%u rounds", count),
      count);
  else if (rounds >= 0)
    g_string_append_printf (details,
                            in_turns ? ngettext ("%u turn left", "%u turns left", count)
                                     : ngettext ("%u round left", "%u rounds left", count),
                            count);
  /* A variable has only an id, in no language; a lone number needs none. */
  FrayValue *vars = fray_value_get (value, "vars");
  gboolean is_lone =
    fray_value_length (vars) == 1 && fray_value_kind (fray_value_at (vars, 0)) == FRAY_VALUE_NUMBER;
  if (fray_value_length (vars) > 0)
    fray_words_join (details, fray_words_comma (),
                     fray_words_value (state, NULL, is_lone ? fray_value_at (vars, 0) : vars));
  if (details->len > 0)
    fray_words_append_aside (text, details->str);
  return g_string_free (text, FALSE);
}

char *
fray_words_effect (FrayState state, FrayValue *effect)
{
  return tell_effect (state, &(FrayResult){ effect, FRAY_RESULT_EFFECT_CHANGED });
}

static char *
tell_cards (FrayState state, guint count)
{
  GString *text = g_string_new (NULL);
  guint unseen = 0;

  for (guint i = 0; i < count; i++) {
    FrayValue *move = fray_replay_result (state.replay, state.seq + i)->value;
    FrayState then = fray_state_at (state.replay, state.seq + i);
    const FrayEntity *card = fray_replay_target (state.replay, fray_value_get_string (move, "card"));

    if (!fray_state_get (then, card, FRAY_ASPECT_LOOK))
      card = fray_replay_target (state.replay, fray_value_get_string (move, "as"));
    if (fray_state_get (then, card, FRAY_ASPECT_LOOK) && i < 8)
      fray_words_join (text, fray_words_comma (), fray_words_card (then, card));
    else
      unseen++;
  }
  if (unseen > 0)
    fray_words_join (text, fray_words_comma (),
                     g_strdup_printf (ngettext ("%u card", "%u cards", unseen), unseen));
  return g_string_free (text, FALSE);
}

static char *
tell_move (FrayState state, const FrayValue *move, guint count)
{
  g_autofree char *cards = tell_cards (state, count);
  g_autofree char *from = fray_words_zone (state, fray_value_get_string (move, "from"));
  g_autofree char *to = fray_words_zone (state, fray_value_get_string (move, "to"));

  if (!*to)
    return g_strdup_printf (_ ("%s: out of the game"), cards);
  if (!*from)
    return g_strdup_printf (_ ("%s: new in %s"), cards, to);
  return g_strdup_printf (_ ("%s: %s → %s"), cards, from, to);
}

static char *
tell_place (const char *who, const char *place)
{
  if (g_str_equal (place, "fallen"))
    return g_strdup_printf (_ ("%s falls"), who);
  if (g_str_equal (place, "gone"))
    return g_strdup_printf (_ ("%s leaves the battle"), who);
  if (g_str_equal (place, "field"))
    return g_strdup_printf (_ ("%s takes the field"), who);
  if (g_str_equal (place, "bench"))
    return g_strdup_printf (_ ("%s goes to the bench"), who);
  if (g_str_equal (place, "waiting"))
    return g_strdup_printf (_ ("%s waits"), who);
  return g_strdup_printf (_ ("%s: %s"), who, place);
}

static char *
tell_health (FrayState state, const FrayResult *result, const char *who)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *change = tell_change (state, result);
  Movement movement = find_movement (state, result);

  if (!movement.is_known)
    return g_strdup_printf (_ ("%s: %s"), who, change);
  return g_strdup_printf (result->type == FRAY_RESULT_DAMAGE ? _ ("%s takes %s damage: %s")
                                                             : _ ("%s heals %s: %s"),
                          who, fray_number_show (movement.moved, buffer), change);
}

static char *
tell_reveal (FrayState state, const FrayValue *value, const char *who)
{
  const char *stat = fray_value_get_string (value, "stat");

  if (!stat) {
    g_autofree char *card = fray_words_target (state, fray_value_get_string (value, "card"));
    return *who ? g_strdup_printf (_ ("%s shows %s"), who, card) : g_strdup_printf (_ ("%s is shown"), card);
  }
  g_autofree char *name = fray_words_stat (state.replay, stat);
  g_autofree char *shown = fray_words_value (state, stat, fray_value_get (value, "value"));
  return g_strdup_printf (_ ("%s’s %s is revealed: %s"), who, name, shown);
}

static char *
tell_unknown (FrayState state, FrayValue *value)
{
  GString *text = g_string_new (fray_value_get_string (value, "type"));
  const char *separator = ": ";
  g_autoptr (FrayValue) sorted = fray_format_sort_keys (value);

  FRAY_VALUE_EACH (item, sorted) {
    const char *key = fray_value_key_at (sorted, item_index);
    if (g_str_equal (key, "type") || g_str_equal (key, "seq"))
      continue;
    fray_words_join (text, separator, g_strdup (key));
    fray_words_join (text, " ", fray_words_value (state, NULL, item));
    separator = fray_words_comma ();
  }
  return g_string_free (text, FALSE);
}

/* The part of a result's sentence that follows "TARGET: ", for the types that are told so. */
static char *
tell_detail (FrayState state, const FrayResult *result)
{
  if (result->type <= FRAY_RESULT_TEAM || result->type == FRAY_RESULT_ITEM)
    return tell_change (state, result);
  if (result->type >= FRAY_RESULT_EFFECT_ADDED && result->type <= FRAY_RESULT_EFFECT_REMOVED)
    return tell_effect (state, result);
  if (result->type == FRAY_RESULT_SKILL_ADDED || result->type == FRAY_RESULT_SKILL_REMOVED)
    return g_strdup (
      fray_replay_name (state.replay, "skills", fray_value_get_string (result->value, "skill")));
  if (result->type == FRAY_RESULT_PHASE || result->type == FRAY_RESULT_PHASE_END)
    return fray_words_phase (state, result->value);
  if (result->type == FRAY_RESULT_SHUFFLE)
    return fray_words_zone (state, fray_value_get_string (result->value, "zone"));
  if (result->type == FRAY_RESULT_LOG)
    return g_strdup (fray_value_text (fray_value_get (result->value, "text"), NULL));
  return result->type == FRAY_RESULT_UNKNOWN ? tell_unknown (state, result->value) : NULL;
}

static char *
tell_result (FrayState state, const FrayResult *result, guint count)
{
  FrayValue *value = result->value;
  const char *target = fray_value_get_string (value, "target");
  g_autofree char *who = fray_words_target (fray_state_at (state.replay, state.seq - 1), target);
  g_autofree char *detail = tell_detail (state, result);

  switch (result->type) {
  case FRAY_RESULT_DAMAGE:
  case FRAY_RESULT_HEAL:
    return tell_health (state, result, who);
  case FRAY_RESULT_MISS:
    detail = fray_words_target (state, fray_value_get_string (value, "source"));
    return *detail ? g_strdup_printf (_ ("%s misses %s"), detail, who)
                   : g_strdup_printf (_ ("%s is missed"), who);
  case FRAY_RESULT_EFFECT_ADDED:
  case FRAY_RESULT_SKILL_ADDED:
    return g_strdup_printf (_ ("%s gains %s"), who, detail);
  case FRAY_RESULT_EFFECT_REMOVED:
  case FRAY_RESULT_SKILL_REMOVED:
    return fray_value_get_bool (value, "expired") ? g_strdup_printf (_ ("%s’s %s wears off"), who, detail)
                                                  : g_strdup_printf (_ ("%s loses %s"), who, detail);
  case FRAY_RESULT_PLACE:
    return tell_place (who, fray_value_get_string (value, "place"));
  case FRAY_RESULT_CREATE:
    return g_strdup_printf (_ ("%s joins the battle"), who);
  case FRAY_RESULT_BECOME:
    detail = fray_words_target (state, target);
    return g_strdup_printf (_ ("%s becomes %s"), who, detail);
  case FRAY_RESULT_MOVE:
    return tell_move (state, value, count);
  case FRAY_RESULT_SHUFFLE:
    return g_strdup_printf (_ ("%s is shuffled"), detail);
  case FRAY_RESULT_REVEAL:
    return tell_reveal (state, value, who);
  case FRAY_RESULT_CONCEAL:
    detail = fray_words_stat (state.replay, fray_value_get_string (value, "stat"));
    return g_strdup_printf (_ ("%s’s %s is hidden again"), who, detail);
  case FRAY_RESULT_LOG:
  case FRAY_RESULT_UNKNOWN:
  case FRAY_RESULT_HIDDEN:
    return g_strdup (detail ? detail : "");
  default:
    return *who ? g_strdup_printf (_ ("%s: %s"), who, detail) : g_steal_pointer (&detail);
  }
}

/* Takes @text, and adds the note and the excess of the result at @seq. */
static char *
add_asides (char *text, const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const char *note = fray_value_text (fray_value_get (result->value, "note"), NULL);
  char *excess = tell_excess (find_movement (fray_state_at (replay, seq), result));

  if (fray_value_get_bool (result->value, "edited"))
    note = _ ("edited");
  g_autoptr (GString) stat_traces = g_string_new (result->type == FRAY_RESULT_UNKNOWN ? NULL : note);
  if (excess)
    fray_words_join (stat_traces, fray_words_comma (), excess);
  if (stat_traces->len == 0)
    return text;
  char *whole = g_strdup_printf (_ ("%s (%s)"), text, stat_traces->str);
  g_free (text);
  return whole;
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
    fray_words_append_aside (text, excess);
  return g_string_free (text, FALSE);
}

char *
fray_words_result (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  return add_asides (tell_result (fray_state_at (replay, seq), result, count), replay, seq);
}

char *
fray_words_result_brief (const FrayReplay *replay, guint seq, guint count)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  g_autofree char *detail = tell_detail (fray_state_at (replay, seq), result);

  switch (result->type) {
  case FRAY_RESULT_MISS:
    return add_asides (g_strdup (_ ("miss")), replay, seq);
  case FRAY_RESULT_EFFECT_ADDED:
  case FRAY_RESULT_SKILL_ADDED:
    return g_strdup_printf ("+ %s", detail);
  case FRAY_RESULT_EFFECT_REMOVED:
  case FRAY_RESULT_SKILL_REMOVED:
    return g_strdup_printf ("− %s", detail);
  case FRAY_RESULT_SHUFFLE:
    break;
  default:
    if (detail)
      return add_asides (g_steal_pointer (&detail), replay, seq);
  }
  return fray_words_result (replay, seq, count);
}

char *
fray_words_outcome (const FrayReplay *replay)
{
  FrayValue *outcome = fray_value_get (replay->root, "outcome");
  FrayValue *winners = fray_value_get (outcome, "winners");
  const char *reason = fray_value_text (fray_value_get (outcome, "reason"), NULL);
  guint count = fray_value_length (winners);

  if (fray_value_kind (outcome) != FRAY_VALUE_MAP)
    return NULL;
  g_autofree char *names = fray_words_value (fray_state_at (replay, G_MAXUINT), NULL, winners);
  GString *text = g_string_new (count > 0 ? NULL : _ ("No winner"));
  if (count > 0)
    g_string_append_printf (text, ngettext ("Winner: %s", "Winners: %s", count), names);
  if (reason)
    fray_words_append_aside (text, reason);
  return g_string_free (text, FALSE);
}

char *
fray_words_rank (const FrayReplay *replay, const FrayValue *row)
{
  FrayState state = fray_state_at (replay, G_MAXUINT);
  g_autofree char *rank = fray_words_value (state, NULL, fray_value_get (row, "rank"));
  g_autofree char *who = fray_words_value (state, NULL, fray_value_get (row, "who"));
  g_autofree char *score = fray_words_value (state, NULL, fray_value_get (row, "score"));
  g_autofree char *reward = fray_words_value (state, NULL, fray_value_get (row, "reward"));

  if (fray_value_get (row, "reward"))
    return g_strdup_printf (_ ("%s. %s: score %s, reward %s"), rank, who, score, reward);
  return g_strdup_printf (_ ("%s. %s: score %s"), rank, who, score);
}
