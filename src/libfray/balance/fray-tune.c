/* Finds the values that meet some goals, and says how it went.
 *
 * fray-tune-goals.c reads what is asked, and fray-tune-trials.c measures any set of values. The search picks
 * which to try: along a line for one value and one goal, where a crossing can be trapped, and otherwise by
 * slopes. Battles that the search never saw then confirm its answer. A goal is met only if all of its
 * interval lies within the tolerance, so too few battles can never pass for success. */
#include "balance/fray-batch.h"
#include "balance/fray-tuner.h"
#include "base/fray-error.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>
#include <math.h>

static void
clear_tuner (FrayTuner *tuner)
{
  for (guint i = 0; i < tuner->n_values; i++)
    fray_range_clear (&tuner->ranges[i]);
  for (guint i = 0; i < tuner->n_goals; i++)
    g_free (tuner->goals[i].statistic);
  for (guint i = 0; i < tuner->n_cases; i++) {
    g_free (tuner->cases[i].encounter);
    fray_value_unref (tuner->cases[i].settings);
  }
  fray_value_unref (tuner->plan);
  g_array_unref (tuner->trials);
  g_array_unref (tuner->conflicts);
}

static gboolean
is_line (const FrayTuner *tuner)
{
  return tuner->n_values == 1 && tuner->n_goals == 1;
}

static void
add_range (const FrayTuner *tuner, guint index, FrayValue *map)
{
  const FrayRange *range = &tuner->ranges[index];

  fray_value_add_string (map, "path", range->path);
  fray_value_add_number (map, "from", range->from);
  fray_value_add_number (map, "to", range->to);
  fray_value_add_number (map, "step", range->step);
  if (!isnan (tuner->present[index]))
    fray_value_add_number (map, "present", tuner->present[index]);
}

static FrayValue *
describe_estimate (const FrayEstimate *estimate)
{
  FrayValue *map = fray_estimate_describe (estimate);

  fray_value_add_number (map, "battles", estimate->battles);
  return map;
}

static FrayValue *
describe_goal (const FrayTuner *tuner, guint index, const FrayTrial *check)
{
  static const char *const verdicts[] = { "met", "missed", "unsure" };
  const FrayTuneGoal *goal = &tuner->goals[index];
  const FrayEstimate *estimate = &check->estimates[index];
  FrayValue *map = fray_value_new_map ();

  fray_value_add_string (map, "encounter", tuner->cases[goal->case_index].encounter);
  fray_value_add_string (map, "statistic", goal->statistic);
  fray_value_add (map, "settings", fray_value_ref (tuner->cases[goal->case_index].settings));
  fray_value_add_number (map, "target", goal->target);
  fray_value_add_number (map, "tolerance", goal->tolerance);
  if (tuner->before.estimates[index].battles > 0)
    fray_value_add (map, "before", describe_estimate (&tuner->before.estimates[index]));
  fray_value_add (map, "confirmation", describe_estimate (estimate));
  fray_value_add_string (map, "verdict",
                         verdicts[fray_estimate_judge (estimate, goal->target, goal->tolerance)]);
  return map;
}

/* Of one value and one goal. */
static FrayValue *
describe_trial (const FrayTuner *tuner, const FrayTrial *trial)
{
  FrayValue *entry = fray_value_new_map ();
  g_autoptr (FrayValue) estimate = fray_estimate_describe (&trial->estimates[0]);

  fray_value_add_number (entry, "value", trial->values[0]);
  fray_value_add_number (entry, "battles", trial->estimates[0].battles);
  if (fray_value_get (tuner->plan, "statistic")) {
    fray_value_add (entry, "estimate", g_steal_pointer (&estimate));
    return entry;
  }
  fray_value_add_number (entry, "win_rate", trial->estimates[0].value);
  fray_value_add (entry, "interval", fray_value_ref (fray_value_get (estimate, "interval")));
  return entry;
}

/* In the order of their values. A later trial of a value takes the place of an earlier one. */
static FrayValue *
list_trials (const FrayTuner *tuner)
{
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; i < tuner->trials->len; i++) {
    const FrayTrial *trial = &g_array_index (tuner->trials, FrayTrial, i);
    guint place = 0;
    while (fray_value_get_number (fray_value_at (list, place), "value", INFINITY) < trial->values[0])
      place++;
    if (fray_value_get_number (fray_value_at (list, place), "value", INFINITY) == trial->values[0])
      fray_value_remove_at (list, place);
    fray_value_insert_at (list, place, NULL, describe_trial (tuner, trial));
  }
  return list;
}

/* All of the result but its outcome. */
static FrayValue *
describe (const FrayTuner *tuner, const FrayTrial *check)
{
  FrayValue *result = fray_value_copy (tuner->plan);

  if (is_line (tuner)) {
    add_range (tuner, 0, result);
    fray_value_add_number (result, "target", tuner->goals[0].target);
    fray_value_add_number (result, "tolerance", tuner->goals[0].tolerance);
    fray_value_add_number (result, "value", check->values[0]);
    fray_value_add (result, "confirmation", describe_trial (tuner, check));
    fray_value_add (result, "trials", list_trials (tuner));
  }
  FrayValue *values = fray_value_add (result, "values", fray_value_new_list ());
  for (guint i = 0; i < tuner->n_values; i++) {
    FrayValue *value = fray_value_append (values, fray_value_new_map ());
    add_range (tuner, i, value);
    fray_value_add_number (value, "value", check->values[i]);
  }
  FrayValue *goals = fray_value_add (result, "goals", fray_value_new_list ());
  for (guint i = 0; i < tuner->n_goals; i++)
    fray_value_append (goals, describe_goal (tuner, i, check));
  return result;
}

void
fray_tuner_show (const FrayTuner *tuner, const FrayTrial *best)
{
  if (fray_progress_wants_partial (tuner->simulation.progress))
    fray_progress_give_partial (tuner->simulation.progress, describe (tuner, best));
}

static void
add_outcome (const FrayTuner *tuner, const FrayTrial *check, FrayValue *result)
{
  FrayVerdict verdict = fray_tuner_judge (tuner, check);
  const char *outcome = "unconfirmed";

  if (verdict == FRAY_VERDICT_WITHIN)
    outcome = "reached";
  else if (verdict == FRAY_VERDICT_OUTSIDE && !tuner->is_in_range)
    outcome = "out_of_range";
  else if (tuner->conflicts->len > 0)
    outcome = "conflict";
  fray_value_add_string (result, "outcome", outcome);
  if (verdict == FRAY_VERDICT_UNSURE)
    fray_value_add (result, "too_few_battles", fray_value_new_bool (TRUE));

  FrayValue *conflicts = fray_value_add (result, "conflicts", fray_value_new_list ());
  for (guint i = 0; i < tuner->conflicts->len; i++) {
    FrayValue *goals = fray_value_append (conflicts, fray_value_new_list ());
    for (guint goal = 0; goal < tuner->n_goals; goal++)
      if (g_array_index (tuner->conflicts, FrayGoalSet, i) >> goal & 1)
        fray_value_append (goals, fray_value_new_number (goal));
  }
}

/* The rules alone cannot always tell that a value is never read: only one fighter may have the skill that
 * reads it. If the fight is at its target already, a search along its line would end anywhere. */
static gboolean
check_value_matters (const FrayTuner *tuner, const FrayTrial *check, GError **error)
{
  const FrayTrial *trials = (const FrayTrial *) tuner->trials->data;

  if (fray_tuner_judge (tuner, check) != FRAY_VERDICT_WITHIN)
    return TRUE;
  for (guint i = 1; i < tuner->trials->len; i++)
    if (trials[i].estimates[0].value != trials[0].estimates[0].value)
      return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
               _ ("%s makes no difference: the goal is met already, and the result was the same for every "
                  "value that was tried"),
               tuner->ranges[0].path);
  return FALSE;
}

static gboolean
prepare (FrayTuner *tuner, const char *const *ranges, const char *const *goals, double tolerance,
         GError **error)
{
  FraySimulation head = tuner->simulation;

  for (guint i = 0; goals[i]; i++)
    if (!fray_tuner_add_goal (tuner, goals[i], tolerance, error))
      return FALSE;
  for (guint i = 0; ranges[i]; i++)
    if (!fray_tuner_add_range (tuner, ranges[i], error))
      return FALSE;
  /* The result's head is that of the first goal. */
  head.encounter = tuner->cases[0].encounter;
  head.statistic = tuner->goals[0].statistic;
  head.side = NULL;
  tuner->plan = fray_plan_new ("tune", tuner->rules, &head, error);
  return tuner->plan != NULL;
}

static FrayValue *
tune (FrayTuner *tuner, GError **error)
{
  FrayTrial check = { 0 };
  gboolean done = is_line (tuner) ? fray_tune_along_line (tuner, &check, error) &&
                                      check_value_matters (tuner, &check, error)
                                  : fray_tune_by_slopes (tuner, &check, error);

  if (!done)
    return NULL;
  FrayValue *result = describe (tuner, &check);
  add_outcome (tuner, &check, result);
  return result;
}

FrayValue *
fray_tune (FrayRules *rules, const FraySimulation *simulation, const char *const *ranges,
           const char *const *goals, double tolerance, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (ranges[0] && goals[0], NULL);

  FrayTuner tuner = { rules, *simulation, cancellable,
                      .trials = g_array_new (FALSE, FALSE, sizeof (FrayTrial)),
                      .conflicts = g_array_new (FALSE, FALSE, sizeof (FrayGoalSet)) };
  FrayValue *result = prepare (&tuner, ranges, goals, tolerance, error) ? tune (&tuner, error) : NULL;

  clear_tuner (&tuner);
  return result;
}

FrayValue *
fray_tune_apply (FrayValue *result, FrayValue *pack, GError **error)
{
  g_autoptr (FrayValue) tuned = fray_value_ref (pack);

  FRAY_VALUE_EACH (value, fray_value_get (result, "values")) {
    const char *path = fray_value_get_string (value, "path");
    double present;
    /* A number that stays is left as it was written, such as "30%". */
    if (fray_path_read_number (tuned, path, &present) && present == fray_value_get_number (value, "value", 0))
      continue;
    g_autofree char *assignment = fray_variant_assignment (path, fray_value_get (value, "value"));
    g_autoptr (FrayValue) before = tuned;
    tuned = fray_path_assign (before, assignment, error);
    if (!tuned)
      return NULL;
  }
  return g_steal_pointer (&tuned);
}
