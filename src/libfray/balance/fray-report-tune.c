/* The result of Tune for people: its sentences and its tables. */
#include "balance/fray-report-private.h"
#include "balance/fray-statistic-names.h"

#include <glib/gi18n.h>

static gboolean
has_outcome (FrayValue *result, const char *outcome)
{
  return g_strcmp0 (fray_value_get_string (result, "outcome"), outcome) == 0;
}

static gboolean
is_share (FrayValue *goal)
{
  return fray_report_is_share (fray_value_get (goal, "confirmation"));
}

/* Such as "50% ± 1", or without @with_tolerance just "50%". */
static char *
show_target (FrayValue *goal, gboolean with_tolerance)
{
  double scale = is_share (goal) ? 100 : 1, target = scale * fray_value_get_number (goal, "target", 0);
  g_autofree char *shown = g_strdup_printf (is_share (goal) ? _ ("%g%%") : "%g", target);

  if (!with_tolerance)
    return g_steal_pointer (&shown);
  return g_strdup_printf ("%s ± %g", shown, scale * fray_value_get_number (goal, "tolerance", 0));
}

/* @setting is "PATH=VALUE". */
static char *
name_setting (FrayValue *goal, FrayValue *pack, const char *setting)
{
  g_auto (GStrv) halves = g_strsplit (setting, "=", 2);
  g_auto (GStrv) parts = g_strsplit (halves[0], ".", -1);

  if (g_strv_length (parts) == 5 && g_str_equal (parts[2], "sides") && g_str_equal (parts[4], "level"))
    return g_strdup_printf (_ ("%s at level %s"), fray_report_name_side (goal, pack, parts[3]), halves[1]);
  g_autofree char *name = fray_report_name_path (goal, pack, halves[0]);
  return g_strdup_printf ("%s = %s", name, halves[1]);
}

static gboolean
spans_encounters (FrayValue *result)
{
  FRAY_VALUE_EACH (goal, fray_value_get (result, "goals"))
    if (!fray_value_equal (fray_value_get (goal, "encounter"), fray_value_get (result, "encounter")))
      return TRUE;
  return FALSE;
}

char *
fray_report_name_goal (FrayValue *result, FrayValue *pack, FrayValue *goal)
{
  const char *encounter = fray_value_get_string (goal, "encounter");
  g_autofree char *statistic =
    fray_statistic_name (pack, encounter, fray_value_get_string (goal, "statistic"));
  g_autoptr (GString) where =
    g_string_new (spans_encounters (result) ? fray_encounter_name (pack, encounter) : "");

  FRAY_VALUE_EACH (setting, fray_value_get (goal, "settings")) {
    g_autofree char *name = name_setting (goal, pack, fray_value_string (setting));
    g_string_append_printf (where, "%s%s", where->len > 0 ? _ (", ") : "", name);
  }
  return where->len > 0 ? g_strdup_printf (_ ("%s (%s)"), statistic, where->str)
                        : g_steal_pointer (&statistic);
}

/* By what the first goal that knows the value calls it. */
static char *
name_value (FrayValue *result, FrayValue *pack, FrayValue *value)
{
  const char *path = fray_value_get_string (value, "path");

  FRAY_VALUE_EACH (goal, fray_value_get (result, "goals")) {
    g_autofree char *name = fray_report_name_path (goal, pack, path);
    if (!g_str_equal (name, path))
      return g_steal_pointer (&name);
  }
  return g_strdup (path);
}

/* Of one value and one goal. */
static void
describe_line (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *goal = fray_value_at (fray_value_get (result, "goals"), 0);
  FrayValue *check = fray_value_get (goal, "confirmation");
  g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (result, "path"));
  g_autofree char *value = fray_report_name_value (result, pack, fray_value_get (result, "value"));
  g_autofree char *subject = fray_report_name_goal (result, pack, goal);
  g_autofree char *estimate = fray_report_estimate (check);
  g_autofree char *bare_target = show_target (goal, FALSE);
  g_autofree char *target = show_target (goal, TRUE);

  if (has_outcome (result, "reached") && fray_value_get (result, "statistic"))
    g_string_append_printf (text, _ ("Set %s to %s for “%s” of %s\n"), name, value, subject, target);
  else if (has_outcome (result, "reached"))
    g_string_append_printf (text, _ ("Set %s to %s for a win rate of %s\n"), name, value, target);
  else if (has_outcome (result, "out_of_range"))
    g_string_append_printf (text, _ ("No value that was tried reaches %s\nThe nearest is %s at %s.\n"),
                            bare_target, name, value);
  else if (fray_value_get_bool (result, "too_few_battles"))
    g_string_append_printf (
      text,
      _ (
        "No value was confirmed to give %s\nThe battles were too few to tell whether %s at %s does. Ask for more, or for a wider tolerance.\n"),
      target, name, value);
  else if (fray_value_get (result, "statistic"))
    g_string_append_printf (
      text, _ ("No value was confirmed to give %s\n“%s” seems to jump past it near %s at %s.\n"), target,
      subject, name, value);
  else
    g_string_append_printf (
      text, _ ("No value was confirmed to give %s\nThe win rate seems to jump past it near %s at %s.\n"),
      target, name, value);
  g_string_append_printf (text, _ ("There, over %.0f battles on fresh seeds: %s is %s.\n"),
                          fray_value_get_number (check, "battles", 0), subject, estimate);
}

static gboolean
has_moved (FrayValue *value)
{
  FrayValue *present = fray_value_get (value, "present");
  return !present || !fray_value_equal (present, fray_value_get (value, "value"));
}

static void
describe_moves (GString *text, FrayValue *result, FrayValue *pack)
{
  g_autoptr (GString) moves = g_string_new (NULL);

  FRAY_VALUE_EACH (value, fray_value_get (result, "values")) {
    g_autofree char *name = name_value (result, pack, value);
    g_autofree char *number = fray_report_name_value (result, pack, fray_value_get (value, "value"));
    if (!has_moved (value))
      continue;
    g_string_append (moves, moves->len > 0 ? _ (", ") : "");
    g_string_append_printf (moves, _ ("%s to %s"), name, number);
  }
  if (moves->len == 0)
    g_string_append (text, _ ("The pack meets every goal as it is\n"));
  else
    g_string_append_printf (text, _ ("Set %s to meet every goal\n"), moves->str);
}

static void
describe_conflict (GString *text, FrayValue *result, FrayValue *pack, FrayValue *conflict)
{
  g_autoptr (GString) goals = g_string_new (NULL);

  FRAY_VALUE_EACH (index, conflict) {
    FrayValue *goal = fray_value_at (fray_value_get (result, "goals"), (guint) fray_value_number (index, 0));
    g_autofree char *name = fray_report_name_goal (result, pack, goal);
    g_autofree char *target = show_target (goal, FALSE);
    g_string_append_printf (goals, "%s%s = %s", index_index ? _ ("; ") : "", name, target);
  }
  if (fray_value_length (conflict) == 1)
    g_string_append_printf (
      text,
      _ ("No values were found for this goal, even alone: %s. Widen a range, or vary something else.\n"),
      goals->str);
  else
    g_string_append_printf (
      text,
      _ (
        "No values were found that meet these goals together, so they may conflict: %s. Loosen one, or add a value that moves them apart.\n"),
      goals->str);
}

void
fray_tune_describe (GString *text, FrayValue *result, FrayValue *pack)
{
  guint met = 0;

  if (!fray_value_get (result, "outcome")) {
    g_string_append (text, _ ("Searching…\n"));
    return;
  }
  if (fray_value_get (result, "trials")) {
    describe_line (text, result, pack);
    return;
  }
  FRAY_VALUE_EACH (goal, fray_value_get (result, "goals"))
    met += g_strcmp0 (fray_value_get_string (goal, "verdict"), "met") == 0;
  if (has_outcome (result, "reached"))
    describe_moves (text, result, pack);
  else
    g_string_append_printf (text,
                            _ ("No values were confirmed to meet every goal; the nearest meet %u of %u\n"),
                            met, fray_value_length (fray_value_get (result, "goals")));
  FRAY_VALUE_EACH (conflict, fray_value_get (result, "conflicts"))
    describe_conflict (text, result, pack, conflict);
  if (fray_value_get_bool (result, "too_few_battles"))
    g_string_append (text, _ ("The battles were too few to tell. Ask for more, or for a wider tolerance.\n"));
  else if (has_outcome (result, "unconfirmed"))
    g_string_append (
      text,
      _ (
        "A statistic may jump past its target. Give finer steps, another value to vary, or a wider tolerance.\n"));
  else if (has_outcome (result, "reached"))
    g_string_append (text, _ ("Each goal was confirmed on fresh seeds.\n"));
}

static const char *
name_verdict (const char *verdict)
{
  if (g_strcmp0 (verdict, "met") == 0)
    return _ ("Met");
  return g_strcmp0 (verdict, "missed") == 0 ? _ ("Missed") : _ ("Too few battles");
}

static void
tabulate_trials (GPtrArray *tables, FrayValue *result)
{
  gboolean is_win_rate = !fray_value_get (result, "statistic");
  FrayFigures *trials =
    fray_figures_add (tables, "trials", _ ("Values tried"),
                      is_win_rate ? "value win_rate low high battles" : "value estimate low high battles");

  FRAY_VALUE_EACH (trial, fray_value_get (result, "trials")) {
    fray_figures_put (trials, fray_value_get (trial, "value"));
    fray_figures_put_estimate (trials, fray_report_figure (result, trial));
    fray_figures_put_rest (trials, trial);
  }
}

void
fray_tune_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  if (fray_value_get (result, "trials")) {
    tabulate_trials (tables, result);
    return;
  }
  FrayFigures *values = fray_figures_add (tables, "values", _ ("Values"), "path present tuned from to");
  FrayFigures *goals =
    fray_figures_add (tables, "goals", _ ("Goals"), "goal target tolerance before after low high verdict");

  FRAY_VALUE_EACH (value, fray_value_get (result, "values")) {
    g_autofree char *name = name_value (result, pack, value);
    fray_figures_put_text (values, name);
    fray_figures_put (values, fray_value_get (value, "present"));
    fray_figures_put (values, fray_value_get (value, "value"));
    fray_figures_put_rest (values, value);
  }
  FRAY_VALUE_EACH (goal, fray_value_get (result, "goals")) {
    g_autofree char *name = fray_report_name_goal (result, pack, goal);
    fray_figures_put_text (goals, name);
    fray_figures_put_amount (goals, fray_value_get (goal, "target"), is_share (goal));
    fray_figures_put_amount (goals, fray_value_get (goal, "tolerance"), is_share (goal));
    fray_figures_put_amount (goals, fray_value_get (fray_value_get (goal, "before"), "value"),
                             is_share (goal));
    fray_figures_put_estimate (goals, fray_value_get (goal, "confirmation"));
    fray_figures_put_text (goals, name_verdict (fray_value_get_string (goal, "verdict")));
  }
}
