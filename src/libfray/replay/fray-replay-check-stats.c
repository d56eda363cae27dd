/* Checks the stats of a replay: that a result names one which is there, and that its figures add up. */
#include "base/fray-json.h"
#include "replay/fray-replay-check-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the figures' size. A server may well work in single precision. */
#define TOLERANCE 1e-6

/* A result that takes a number from one value to another. */
typedef struct {
  FrayResultType type;
  const FrayEntity *target;
  const char *stat;
  FrayValue *row; /* In the glossary: the stat's, or for a maximum its pool's. May be NULL. */
  double before, after;
  double maximum; /* Of a pool; otherwise NAN. */
} Change;

static gboolean
are_close (double a, double b, double size)
{
  return fabs (a - b) <= TOLERANCE * fabs (size);
}

static gboolean
is_number (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_NUMBER;
}

static gboolean
exceeds (double value, double maximum)
{
  return value > maximum && !are_close (value, maximum, maximum);
}

static void
report_over_maximum (FrayReplayChecker *checker, const char *key, const char *stat, double maximum)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_CHECKER_ERROR (checker, key, _ ("this is above “max_%s”, which is %s"), stat,
                      fray_number_format (maximum, buffer));
}

/* Whether @stat is one that the glossary calls something other than a pool, despite its `max_`. */
static gboolean
is_no_pool (const FrayReplay *replay, const char *stat)
{
  const char *kind = fray_value_get_string (fray_replay_look_up (replay, "stats", stat), "kind");
  return kind && !g_str_equal (kind, "pool");
}

/* A choice that the glossary spells out has no other values. */
static void
check_choice (FrayReplayChecker *checker, const char *key, const char *stat, const FrayValue *value)
{
  const FrayReplay *replay = checker->replay;
  const char *choice = fray_value_get_string (fray_replay_look_up (replay, "stats", stat), "choice");
  FrayValue *values = fray_value_get (fray_replay_look_up (replay, "choices", choice), "values");

  if (fray_value_string (value) && fray_value_length (values) > 0 &&
      !fray_replay_choice (replay, stat, value))
    fray_checker_report (
      checker, FRAY_FAULT_WARNING, key,
      g_strdup_printf (_ ("the glossary’s “%s” has no “%s”"), choice, fray_value_string (value)));
}

void
fray_checker_check_stats (FrayReplayChecker *checker)
{
  FrayValue *stats = fray_value_get (checker->holder, "stats");

  /* Past this, it is the stats of a result that was refused. */
  if (fray_value_length (stats) > FRAY_REPLAY_MAX_LIST)
    return;
  for (guint i = 0; fray_value_key_at (stats, i); i++) {
    const char *stat = fray_value_key_at (stats, i);
    FrayValue *value = fray_value_at (stats, i);
    g_autofree char *key = g_strconcat ("stats.", stat, NULL);
    g_autofree char *max_stat = g_strconcat ("max_", stat, NULL);
    FrayValue *maximum = fray_value_get (stats, max_stat);

    check_choice (checker, key, stat, value);
    if (checker->is_view || !is_number (maximum) || is_no_pool (checker->replay, stat))
      continue;
    if (!is_number (value))
      FRAY_CHECKER_ERROR (checker, key, "%s", _ ("this must be a number"));
    else if (checker->has_limits && exceeds (fray_value_number (value, 0), fray_value_number (maximum, 0)))
      report_over_maximum (checker, key, stat, fray_value_number (maximum, 0));
  }
}

void
fray_checker_check_before (FrayReplayChecker *checker, const char *key, const char *name,
                           const FrayValue *held)
{
  FrayValue *stated = fray_value_get (checker->holder, key);
  double number = fray_value_number (held, 0);

  if (!stated || fray_value_equal (stated, held))
    return;
  if (is_number (stated) && is_number (held) && are_close (fray_value_number (stated, 0), number, number))
    return;
  g_autofree char *stated_text = fray_json_write_line (stated);
  g_autofree char *held_text = fray_json_write_line (held);
  FRAY_CHECKER_ERROR (checker, key, _ ("this is %s, but “%s” is %s at this point"), stated_text, name,
                      held_text);
}

/* A server may leave a stat out of the entry while it is nothing, so that alone is only a warning. */
static void
report_unknown_stat (FrayReplayChecker *checker, const FrayResult *result, const FrayEntity *target,
                     const char *stat)
{
  FrayValue *before = fray_value_get (result->value, "before");
  FraySuggestion suggestion = { stat };

  for (guint i = 0; i < target->stats->len && fray_faults_want_suggestions (checker->faults); i++) {
    const FrayTrack *track = target->stats->pdata[i];
    if (fray_state_read (fray_state_at (checker->replay, checker->seq - 1), track, NULL))
      fray_suggestion_offer (&suggestion, track->id);
  }
  gboolean was_something =
    fray_value_number (before, 0) != 0 || fray_value_bool (before) || fray_value_string (before);
  gboolean is_error = suggestion.best || was_something || result->type <= FRAY_RESULT_HEAL;
  fray_checker_report (
    checker, is_error ? FRAY_FAULT_ERROR : FRAY_FAULT_WARNING, "stat",
    fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("“%s” has no stat “%s”"), target->id, stat)));
}

/* Checks that the target `FIGHTER/SKILL` names a skill. Returns whether the value that the replay has for its
 * stat, as @written at that seq, still holds: a skill that is gained again starts afresh. */
static gboolean
check_skill_target (FrayReplayChecker *checker, const FrayEntity *target, guint written)
{
  const FrayEntity *fighter = target->owner;
  guint listed = 0;

  if (!fighter) {
    FRAY_CHECKER_ERROR (checker, "target", _ ("there is no fighter, side or card “%s”"), target->id);
    return FALSE;
  }
  const char *skill = target->id + strlen (fighter->id) + 1;
  g_autofree char *item = g_strndup (skill, strcspn (skill, "."));
  FrayValue *skills = fray_state_read (fray_state_at (checker->replay, checker->seq),
                                       &fighter->aspects[FRAY_ASPECT_SKILLS], &listed);
  if (target->born == checker->seq && fray_value_get (fighter->value, "skills") &&
      !fray_replay_look_up (checker->replay, "items", item) && !fray_value_has_string (skills, skill) &&
      !fray_replay_look_up (checker->replay, "skills", skill))
    FRAY_CHECKER_ERROR (checker, "target", _ ("the fighter has no skill “%s”"), skill);
  return written >= listed;
}

/* NAN unless the stat is a pool. */
static double
find_maximum (const FrayReplayChecker *checker, const Change *change, guint seq)
{
  const FrayReplay *replay = checker->replay;

  if (is_no_pool (replay, change->stat))
    return NAN;
  return fray_value_number (fray_state_maximum (fray_state_at (replay, seq), change->target, change->stat),
                            NAN);
}

static void
check_maximum (FrayReplayChecker *checker, const Change *change)
{
  const FrayReplay *replay = checker->replay;
  guint settled = checker->seq;

  if (!checker->has_limits || change->after <= change->before || !exceeds (change->after, change->maximum))
    return;
  /* A maximum that rises with the change is recorded just after it. */
  while (settled < MIN (replay->results->len, checker->seq + FRAY_REPLAY_MAX_LIST) &&
         fray_replay_result (replay, settled + 1)->type == FRAY_RESULT_MODIFIED)
    settled++;
  if (exceeds (change->after, find_maximum (checker, change, settled)))
    report_over_maximum (checker, "after", change->stat, change->maximum);
}

static gboolean
is_at_a_limit (const Change *change)
{
  return change->after == 0 || are_close (change->after, change->maximum, change->maximum) ||
         change->after == fray_value_get_number (change->row, "min", NAN) ||
         change->after == fray_value_get_number (change->row, "max", NAN);
}

/* The amount is the figure before clamping and rounding, so the stat may move less, but only as far as a
 * limit.
 */
static void
check_amount (FrayReplayChecker *checker, const Change *change, double amount)
{
  char texts[3][G_ASCII_DTOSTR_BUF_SIZE];
  double expected = change->before + (change->type == FRAY_RESULT_DAMAGE ? -amount : amount);
  gboolean is_rounded = expected != floor (expected) && change->after == floor (change->after) &&
                        fabs (change->after - expected) < 1;
  gboolean falls_short =
    change->after >= MIN (change->before, expected) && change->after <= MAX (change->before, expected);

  if (is_rounded || are_close (change->after, expected, MAX (fabs (change->before), fabs (amount))))
    return;
  if (falls_short && (is_at_a_limit (change) || !checker->has_limits))
    return;
  /* Any other stat than a pool may have a limit that its writer did not think to give. */
  gboolean may_be_limited = falls_short && isnan (change->maximum) && change->type == FRAY_RESULT_CHANGE;
  fray_checker_report (
    checker, may_be_limited ? FRAY_FAULT_WARNING : FRAY_FAULT_ERROR, "amount",
    g_strdup_printf (falls_short ? _ ("this is %s, but “%s” goes from %s to %s, which is not a limit of it")
                                 : _ ("this is %s, but “%s” goes from %s to %s"),
                     fray_number_format (amount, texts[0]), change->stat,
                     fray_number_format (change->before, texts[1]),
                     fray_number_format (change->after, texts[2])));
}

static void
check_figures (FrayReplayChecker *checker, const Change *change)
{
  FrayValue *amount = fray_value_get (checker->holder, "amount");
  gboolean is_pool = !isnan (change->maximum);
  gboolean is_health = change->type <= FRAY_RESULT_HEAL;

  /* An amount is added before the modifiers, and the values are after them. They leave a pool itself alone.
   */
  if (!is_pool && (fray_value_get_bool (change->row, "modified") || !checker->has_limits))
    return;
  if (!checker->has_limits && change->before > change->maximum)
    return;

  if (change->type == FRAY_RESULT_DAMAGE && change->after > change->before)
    FRAY_CHECKER_ERROR (checker, "after", _ ("damage cannot raise “%s”"), change->stat);
  else if (change->type == FRAY_RESULT_HEAL && change->after < change->before)
    FRAY_CHECKER_ERROR (checker, "after", _ ("healing cannot lower “%s”"), change->stat);
  else if (is_number (amount) && (is_health || change->type == FRAY_RESULT_CHANGE))
    check_amount (checker, change, fray_value_number (amount, 0));
}

static FrayValue *
find_row (const FrayReplay *replay, const char *stat)
{
  FrayValue *row = fray_replay_look_up (replay, "stats", stat);

  if (!row && g_str_has_prefix (stat, "max_"))
    return fray_replay_look_up (replay, "stats", stat + strlen ("max_"));
  return row;
}

void
fray_checker_check_stat_result (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayReplay *replay = checker->replay;
  const FrayEntity *target = fray_replay_target (replay, fray_value_get_string (result->value, "target"));
  const char *stat = fray_value_get_string (result->value, "stat");
  FrayValue *before = fray_value_get (result->value, "before");
  FrayValue *after = fray_value_get (result->value, "after");
  guint written = 0;

  if (result->type <= FRAY_RESULT_HEAL && fray_value_get_number (result->value, "amount", 0) < 0)
    FRAY_CHECKER_ERROR (checker, "amount", "%s", _ ("the amount of damage or healing cannot be below 0"));
  if (!target || target->born > checker->seq)
    return;
  check_choice (checker, "after", stat, after);

  FrayValue *held = fray_state_read (fray_state_at (replay, checker->seq - 1),
                                     fray_track_find (target->stats, stat), &written);
  /* A view leaves out changes, though never to health; and a skill's stats need not be given at entry. */
  gboolean is_tracked = !checker->is_view || result->type <= FRAY_RESULT_HEAL;
  if (target->kind == FRAY_ENTITY_OTHER)
    is_tracked = check_skill_target (checker, target, written) && held && is_tracked;
  if (is_tracked && held)
    fray_checker_check_before (checker, "before", stat, held);
  else if (is_tracked)
    report_unknown_stat (checker, result, target, stat);

  if (!before && is_tracked)
    before = held;
  if (!is_number (before) || !is_number (after))
    return;
  Change change = { result->type,
                    target,
                    stat,
                    find_row (replay, stat),
                    fray_value_number (before, 0),
                    fray_value_number (after, 0) };
  change.maximum = find_maximum (checker, &change, checker->seq);
  check_figures (checker, &change);
  check_maximum (checker, &change);
}
