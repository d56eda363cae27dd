/* The head of a result, its cells, and the changed packs that they are run in. */
#include "balance/fray-batch.h"

#include "balance/fray-caveats.h"
#include "balance/fray-statistic.h"
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>

static gboolean
add_side (FrayValue *plan, FrayRules *rules, const FraySimulation *simulation, GError **error)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, simulation->encounter, FRAY_PROGRAM_FAST, error);
  g_autoptr (GString) known = g_string_new (NULL);

  if (!program)
    return FALSE;
  g_autoptr (FrayTotals) empty = fray_totals_new (program);
  for (guint i = 0; i < empty->contenders->len; i++) {
    const char *id = FRAY_CONTENDER (empty, i)->id;
    if (!simulation->side || strcmp (id, simulation->side) == 0) {
      fray_value_add_string (plan, "side", id);
      return TRUE;
    }
    g_string_append_printf (known, "%s%s", i ? ", " : "", id);
  }
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("%s has no side “%s”; those that can win are: %s"),
               simulation->encounter, simulation->side ? simulation->side : "", known->str);
  return FALSE;
}

/* A side's win rate is named by the side alone. */
static gboolean
add_statistic (FrayValue *plan, FrayRules *rules, const FraySimulation *simulation, GError **error)
{
  gboolean is_share = FALSE;
  g_autofree char *path = fray_statistic_resolve (rules, simulation, fray_value_get_string (plan, "side"),
                                                  simulation->statistic, &is_share, error);
  g_autofree char *winner = path ? fray_statistic_get_winner (path) : NULL;

  if (winner) {
    fray_value_put (plan, "side", fray_value_new_string (winner));
  } else if (path) {
    fray_value_add_string (plan, "statistic", path);
    fray_value_add (plan, "share", fray_value_new_bool (is_share));
  }
  return path != NULL;
}

FrayValue *
fray_plan_new (const char *report, FrayRules *rules, const FraySimulation *simulation, GError **error)
{
  g_autoptr (FrayValue) plan = fray_value_new_map ();

  fray_value_add_string (plan, "report", report);
  fray_value_add_string (plan, "pack", fray_value_get_string (fray_rules_get_pack (rules), "id"));
  fray_value_add_string (plan, "encounter", simulation->encounter);
  fray_value_add (plan, "seed", fray_whole_to_value (simulation->seed));
  fray_value_add_number (plan, "battles", simulation->battles);
  /* These two put other fighters into the encounter. */
  gboolean swaps_fighters = g_str_equal (report, "matrix") || g_str_equal (report, "line-ups");
  fray_caveats_mark (plan, rules, swaps_fighters ? NULL : simulation->encounter);
  if (strcmp (report, "simulate") == 0 && !simulation->statistic)
    return g_steal_pointer (&plan);
  if (!add_side (plan, rules, simulation, error) ||
      (simulation->statistic && !add_statistic (plan, rules, simulation, error)))
    return NULL;
  return g_steal_pointer (&plan);
}

char *
fray_plan_get_statistic (FrayValue *plan)
{
  if (fray_value_get (plan, "statistic"))
    return g_strdup (fray_value_get_string (plan, "statistic"));
  return g_strconcat ("sides.", fray_value_get_string (plan, "side"), ".win_rate", NULL);
}

guint
fray_plan_find_side (FrayValue *plan, const FrayTotals *totals)
{
  for (guint i = 0; i < totals->contenders->len; i++)
    if (g_strcmp0 (FRAY_CONTENDER (totals, i)->id, fray_value_get_string (plan, "side")) == 0)
      return i;
  return 0;
}

static FrayValue *
axis_values (FrayValue *plan, guint axis)
{
  return fray_value_get (fray_value_at (fray_value_get (plan, "axes"), axis), "values");
}

guint64
fray_plan_count_cells (FrayValue *plan)
{
  guint64 count = 1;
  for (guint axis = 0; axis < fray_value_length (fray_value_get (plan, "axes")); axis++)
    count *= fray_value_length (axis_values (plan, axis));
  return count;
}

FrayValue *
fray_plan_get_value (FrayValue *plan, guint cell, guint axis)
{
  guint across = MAX (fray_value_length (axis_values (plan, 1)), 1);
  return fray_value_at (axis_values (plan, axis), axis == 0 ? cell / across : cell % across);
}

static void
add_estimate (FrayValue *plan, const FrayTotals *totals, FrayValue *summary)
{
  const char *statistic = fray_value_get_string (plan, "statistic");

  if (!statistic)
    return;
  FrayEstimate estimate = fray_statistic_read_totals (totals, statistic, totals->battles);
  fray_value_add (summary, "estimate", fray_estimate_describe (&estimate));
}

FrayValue *
fray_plan_report (FrayValue *plan, const GPtrArray *cells, gboolean brief)
{
  FrayValue *result = fray_value_copy (plan), *axes = fray_value_get (plan, "axes");

  if (!axes) {
    fray_totals_summarize (cells->pdata[0], result);
    if (!brief)
      fray_totals_detail (cells->pdata[0], g_ascii_strtoull (fray_value_get_string (plan, "seed"), NULL, 10),
                          result);
    add_estimate (plan, cells->pdata[0], result);
    return result;
  }
  FrayValue *list = fray_value_add (result, "cells", fray_value_new_list ());
  for (guint i = 0; i < cells->len; i++) {
    FrayValue *cell = fray_value_append (list, fray_value_new_map ());
    FrayValue *values = fray_value_add (cell, "values", fray_value_new_list ());
    for (guint axis = 0; axis < fray_value_length (axes); axis++)
      fray_value_append (values, fray_value_ref (fray_plan_get_value (plan, i, axis)));
    fray_totals_summarize (cells->pdata[i], cell);
    add_estimate (plan, cells->pdata[i], cell);
  }
  return result;
}

FrayRules *
fray_variant_check (FrayValue *pack, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (!problem->is_error)
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK, "%s: %s", problem->path, problem->message);
    return NULL;
  }
  return g_steal_pointer (&rules);
}

char *
fray_variant_assignment (const char *path, FrayValue *value)
{
  g_autofree char *text =
    fray_value_string (value) ? g_strdup (fray_value_string (value)) : fray_json_write_line (value);
  return g_strconcat (path, "=", text, NULL);
}

FrayRules *
fray_variant_with_number (FrayRules *rules, const char *path, double number, GError **error)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *assignment = g_strconcat (path, "=", fray_number_format (number, digits), NULL);
  g_autoptr (FrayValue) pack = fray_path_assign (fray_rules_get_pack (rules), assignment, error);

  return pack ? fray_variant_check (pack, error) : NULL;
}
