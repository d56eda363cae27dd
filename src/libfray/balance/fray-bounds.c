/* Test rows that bound a statistic of many battles. The seed is fixed, so such a test never flickers. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-statistic.h"
#include "base/fray-error.h"
#include "drive/fray-test-row.h"
#include "schema/fray-schema.h"
#include "vm/fray-battle.h"

#include <glib/gi18n.h>
#include <math.h>

/* Why @result breaks @bound, or NULL if it does not. */
static char *
check_bound (FrayValue *bound, FrayValue *result)
{
  const char *path = fray_value_get_string (bound, "statistic");
  double least = fray_value_get_number (bound, "min", -INFINITY),
         most = fray_value_get_number (bound, "max", INFINITY);
  double value = fray_statistic_find (result, path);
  char digits[2][G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (value))
    return fray_statistic_explain_unknown (result, path);
  if (isinf (least) && isinf (most))
    return g_strdup (_ ("a bound needs “min”, “max” or both"));
  if (value >= least && value <= most)
    return NULL;

  double battles = fray_value_get_number (result, "battles", 0);
  const char *shown = fray_number_format (value, digits[0]);
  if (value < least)
    return g_strdup_printf (_ ("%s is %s over %.0f battles, and should be at least %s"), path, shown, battles,
                            fray_number_format (least, digits[1]));
  return g_strdup_printf (_ ("%s is %s over %.0f battles, and should be at most %s"), path, shown, battles,
                          fray_number_format (most, digits[1]));
}

static FrayValue *
describe_bound (FrayValue *bound, FrayValue *result)
{
  const char *path = fray_value_get_string (bound, "statistic");
  FrayEstimate estimate = fray_statistic_read (result, path);
  g_autofree char *fault = check_bound (bound, result);
  FrayValue *entry = fray_value_new_map ();

  fray_value_add_string (entry, "statistic", path);
  for (guint i = 0; i < 2; i++) {
    double end = 0;
    if (fray_value_to_number (fray_value_get (bound, i ? "max" : "min"), &end))
      fray_value_add_number (entry, i ? "max" : "min", end);
  }
  if (!isnan (fray_statistic_find (result, path)))
    fray_value_add_number (entry, "value", estimate.value);
  fray_value_add (entry, "share", fray_value_new_bool (estimate.is_share));
  fray_value_add_string (entry, "fault", fault);
  return entry;
}

FrayValue *
fray_bounds_measure (FrayRules *rules, const char *id, const FraySimulation *settings,
                     GCancellable *cancellable, GError **error)
{
  FrayValue *row = fray_value_find (fray_value_get (fray_rules_get_pack (rules), "tests"), id);
  double battles = fray_schema_number (fray_value_get (row, "battles"), "tests.battles");

  if (fray_value_length (fray_value_get (row, "bounds")) == 0)
    return fray_value_new_list ();
  if (battles < 1 || battles > (double) FRAY_MOST_BATTLES) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("tests.%s.battles: there may be from 1 to 10¹²"),
                 id);
    return NULL;
  }
  g_autoptr (FrayProgram) program = fray_program_new (rules, id, FRAY_PROGRAM_TEST, error);
  if (!program)
    return NULL;
  FraySimulation simulation = { id,
                                (guint64) battles,
                                fray_encounter_seed (fray_program_get_encounter (program)),
                                settings->jobs,
                                .is_test = TRUE,
                                .progress = settings->progress };
  g_autoptr (FrayTotals) totals = fray_batch_run_shard (rules, &simulation, cancellable, error);
  if (!totals)
    return NULL;

  g_autoptr (FrayValue) result = fray_value_new_map ();
  FrayValue *bounds = fray_value_new_list ();
  fray_totals_summarize (totals, result);
  fray_totals_detail (totals, simulation.seed, result);
  FRAY_VALUE_EACH (bound, fray_value_get (row, "bounds"))
    fray_value_append (bounds, describe_bound (bound, result));
  return bounds;
}

static gboolean
check_bounds (FrayRules *rules, const char *id, guint jobs, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) bounds =
    fray_bounds_measure (rules, id, &(FraySimulation){ .jobs = jobs }, cancellable, error);
  g_autoptr (GString) broken = g_string_new (NULL);

  FRAY_VALUE_EACH (bound, bounds)
    if (fray_value_get (bound, "fault"))
      g_string_append_printf (broken, "%stests.%s.bounds.%u: %s", broken->len ? "\n" : "", id, bound_index,
                              fray_value_get_string (bound, "fault"));
  if (broken->len > 0)
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_RULE, broken->str);
  return bounds && broken->len == 0;
}

gboolean
fray_test_run (FrayRules *rules, const char *id, guint jobs, GCancellable *cancellable, GError **error)
{
  return fray_test_row_run_cancellable (rules, id, cancellable, error) &&
         check_bounds (rules, id, jobs, cancellable, error);
}
