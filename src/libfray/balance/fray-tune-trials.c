/* Measures sets of values for Tune, and judges them against the goals. */
#include "balance/fray-batch.h"
#include "balance/fray-tuner.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>

/* A confirmation doubles its battles until it can tell, up to this many times a trial's. */
#define MOST_CONFIRMING 16

FrayVerdict
fray_estimate_judge (const FrayEstimate *estimate, double target, double tolerance)
{
  double low, high;

  fray_estimate_get_interval (estimate, FRAY_Z99, &low, &high);
  if (low >= target - tolerance && high <= target + tolerance)
    return FRAY_VERDICT_WITHIN;
  if (low > target + tolerance || high < target - tolerance)
    return FRAY_VERDICT_OUTSIDE;
  return FRAY_VERDICT_UNSURE;
}

FrayVerdict
fray_tuner_judge (const FrayTuner *tuner, const FrayTrial *trial)
{
  FrayVerdict verdict = FRAY_VERDICT_WITHIN;

  for (guint i = 0; i < tuner->n_goals && verdict != FRAY_VERDICT_OUTSIDE; i++) {
    const FrayTuneGoal *goal = &tuner->goals[i];
    FrayVerdict own = fray_estimate_judge (&trial->estimates[i], goal->target, goal->tolerance);
    if (own != FRAY_VERDICT_WITHIN)
      verdict = own;
  }
  return verdict;
}

gboolean
fray_tuner_same_values (const FrayTuner *tuner, const FrayTrial *a, const FrayTrial *b)
{
  for (guint i = 0; i < tuner->n_values; i++)
    if (a->values[i] != b->values[i])
      return FALSE;
  return TRUE;
}

/* The case with the values of @trial added to its settings. */
static FrayValue *
list_settings (const FrayTuner *tuner, const FrayTuneCase *tune_case, const FrayTrial *trial)
{
  FrayValue *settings = fray_value_copy (tune_case->settings);

  for (guint i = 0; i < tuner->n_values; i++) {
    g_autoptr (FrayValue) number = fray_value_new_number (trial->values[i]);
    g_autofree char *setting = fray_variant_assignment (tuner->ranges[i].path, number);
    fray_value_append (settings, fray_value_new_string (setting));
  }
  return settings;
}

static void
blame (GError **error, FrayValue *settings)
{
  g_autoptr (GString) text = g_string_new (NULL);

  FRAY_VALUE_EACH (setting, settings)
    g_string_append_printf (text, "%s%s", setting_index ? ", " : "", fray_value_string (setting));
  g_prefix_error (error, _ ("with %s: "), text->str);
}

/* Adds to the estimates of one case's goals the @count battles from index @from on. */
static gboolean
measure_case (FrayTuner *tuner, guint index, FrayTrial *trial, guint64 from, guint64 count, GError **error)
{
  g_autoptr (FrayValue) settings = list_settings (tuner, &tuner->cases[index], trial);
  g_autoptr (FrayValue) pack =
    fray_tune_case_apply (&(FrayTuneCase){ .settings = settings }, fray_rules_get_pack (tuner->rules), error);
  g_autoptr (FrayRules) rules = pack ? fray_variant_check (pack, error) : NULL;
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  FraySimulation simulation = tuner->simulation;
  FrayEstimate estimates[FRAY_MOST_GOALS];

  simulation.encounter = tuner->cases[index].encounter;
  for (guint i = 0; i < tuner->n_goals; i++)
    if (tuner->goals[i].case_index == index)
      g_ptr_array_add (paths, tuner->goals[i].statistic);
  if (!rules || !fray_statistics_measure (rules, &simulation, paths, from, from + count, estimates,
                                          tuner->cancellable, error)) {
    blame (error, settings);
    return FALSE;
  }
  for (guint i = 0, taken = 0; i < tuner->n_goals; i++)
    if (tuner->goals[i].case_index == index)
      fray_estimate_merge (&trial->estimates[i], &estimates[taken++]);
  tuner->fresh_battle = MAX (tuner->fresh_battle, from + count);
  return TRUE;
}

void
fray_tuner_begin_search (FrayTuner *tuner, guint64 battles)
{
  tuner->first_battle = tuner->fresh_battle;
  tuner->trial_battles = battles;
  tuner->first_trial = tuner->trials->len;
}

static void
expect_battles (FrayTuner *tuner, guint64 battles)
{
  FrayProgress *progress = tuner->simulation.progress;

  if (progress)
    progress->total = progress->done + battles * tuner->n_cases;
}

void
fray_tuner_expect (FrayTuner *tuner, guint trials)
{
  expect_battles (tuner, trials * tuner->trial_battles +
                           FRAY_FEWEST_CONFIRMING * MAX (tuner->trial_battles, tuner->simulation.battles));
}

gboolean
fray_tuner_try (FrayTuner *tuner, FrayTrial *trial, GError **error)
{
  for (guint i = tuner->first_trial; i < tuner->trials->len; i++) {
    if (!fray_tuner_same_values (tuner, trial, &g_array_index (tuner->trials, FrayTrial, i)))
      continue;
    *trial = g_array_index (tuner->trials, FrayTrial, i);
    return TRUE;
  }
  memset (trial->estimates, 0, sizeof trial->estimates);
  for (guint i = 0; i < tuner->n_cases; i++)
    if (!measure_case (tuner, i, trial, tuner->first_battle, tuner->trial_battles, error))
      return FALSE;
  g_array_append_vals (tuner->trials, trial, 1);
  return TRUE;
}

/* Whether more battles of case @index could change a verdict. */
static gboolean
is_in_doubt (const FrayTuner *tuner, const FrayTrial *trial, guint index)
{
  for (guint i = 0; i < tuner->n_goals; i++) {
    const FrayTuneGoal *goal = &tuner->goals[i];
    if (goal->case_index == index &&
        fray_estimate_judge (&trial->estimates[i], goal->target, goal->tolerance) == FRAY_VERDICT_UNSURE)
      return TRUE;
  }
  return FALSE;
}

gboolean
fray_tuner_confirm (FrayTuner *tuner, FrayTrial *trial, GError **error)
{
  guint64 battles = MAX (tuner->trial_battles, tuner->simulation.battles), done = 0;

  memset (trial->estimates, 0, sizeof trial->estimates);
  do {
    guint64 count = MAX (done, FRAY_FEWEST_CONFIRMING * battles), from = tuner->fresh_battle;
    expect_battles (tuner, count);
    for (guint i = 0; i < tuner->n_cases; i++)
      if ((done == 0 || is_in_doubt (tuner, trial, i)) && !measure_case (tuner, i, trial, from, count, error))
        return FALSE;
    done += count;
  } while (fray_tuner_judge (tuner, trial) == FRAY_VERDICT_UNSURE && done < MOST_CONFIRMING * battles);
  return TRUE;
}
