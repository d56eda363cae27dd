/* The overview for people: its sentences and its tables. */
#include "balance/fray-report-private.h"
#include "balance/fray-statistic-names.h"

#include <glib/gi18n.h>

FrayValue *
fray_overview_get_rate (FrayValue *entry)
{
  return fray_value_get (fray_value_get (fray_value_get (entry, "result"), "sides"),
                         fray_value_get_string (entry, "side"));
}

static void
describe_extremes (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *hardest = NULL, *easiest = NULL;

  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    double rate = fray_value_get_number (fray_overview_get_rate (entry), "win_rate", -1);
    if (rate < 0)
      continue;
    if (rate < fray_value_get_number (fray_overview_get_rate (hardest), "win_rate", 2))
      hardest = entry;
    if (rate > fray_value_get_number (fray_overview_get_rate (easiest), "win_rate", -1))
      easiest = entry;
  }
  if (hardest != easiest)
    g_string_append_printf (
      text, _ ("The hardest is %s, won %.1f%% of the time, and the easiest is %s, at %.1f%%.\n"),
      fray_encounter_name (pack, fray_value_get_string (hardest, "id")),
      100 * fray_value_get_number (fray_overview_get_rate (hardest), "win_rate", 0),
      fray_encounter_name (pack, fray_value_get_string (easiest, "id")),
      100 * fray_value_get_number (fray_overview_get_rate (easiest), "win_rate", 0));
}

void
fray_overview_describe (GString *text, FrayValue *result, FrayValue *pack)
{
  static const char *const lists[] = { "encounters", "tests" };
  guint bounds = 0, broken = 0, failed = 0, pending = 0;

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    FRAY_VALUE_EACH (entry, fray_value_get (result, lists[i])) {
      failed += fray_value_get (entry, "error") != NULL;
      pending += fray_value_get (entry, "pending") != NULL;
      bounds += fray_value_length (fray_value_get (entry, "bounds"));
      FRAY_VALUE_EACH (bound, fray_value_get (entry, "bounds"))
        broken += fray_value_get (bound, "fault") != NULL;
    }
  if (pending > 0)
    g_string_append_printf (text, _ ("Measuring: %u to go\n"), pending);
  else if (broken > 0)
    g_string_append_printf (
      text, ngettext ("%u bound of %u is broken\n", "%u bounds of %u are broken\n", broken), broken, bounds);
  else if (bounds > 0)
    g_string_append_printf (text, ngettext ("The %u bound holds\n", "All %u bounds hold\n", bounds), bounds);
  else
    g_string_append (text, _ ("No test sets bounds on these fights yet\n"));
  if (failed > 0)
    g_string_append_printf (
      text, ngettext ("%u could not be measured.\n", "%u could not be measured.\n", failed), failed);
  describe_extremes (text, result, pack);
  g_string_append_printf (text, _ ("%.0f battles each. Intervals are 95%%."),
                          fray_value_get_number (result, "battles", 0));
}

/* Gives the table a column for each measure that some encounter has, and lists their ids. */
static GPtrArray *
add_measure_columns (FrayFigures *figures, FrayValue *result, FrayValue *pack)
{
  GPtrArray *ids = g_ptr_array_new ();

  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    FrayValue *measures = fray_value_get (fray_value_get (entry, "result"), "measures");
    FRAY_VALUE_EACH (measure, measures) {
      const char *id = fray_value_key_at (measures, measure_index);
      if (g_ptr_array_find_with_equal_func (ids, id, g_str_equal, NULL))
        continue;
      g_ptr_array_add (ids, (gpointer) id);
      fray_figures_insert_column (figures, figures->kinds->len, id,
                                  fray_report_name_row (pack, "measures", id), 'n');
    }
  }
  return ids;
}

static void
tabulate_encounters (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *rates = fray_figures_add (tables, "encounters", _ ("Encounters and campaigns"),
                                         "encounter side win_rate low high mean_rounds health_left");
  FrayFigures *means =
    fray_figures_add (tables, "measures", _ ("Measures, in an average battle"), "encounter");
  g_autoptr (GPtrArray) measures = add_measure_columns (means, result, pack);

  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    const char *name = fray_encounter_name (pack, fray_value_get_string (entry, "id"));
    FrayValue *own = fray_value_get (entry, "result");
    if (!own)
      continue;
    fray_figures_put_text (rates, name);
    fray_figures_put_text (rates, fray_report_name_side (own, pack, fray_value_get_string (entry, "side")));
    fray_figures_put_estimate (rates, fray_overview_get_rate (entry));
    fray_figures_put (rates, fray_value_get (fray_value_get (own, "rounds"), "mean"));
    fray_figures_put_rest (rates, fray_overview_get_rate (entry));
    if (!fray_value_get (own, "measures"))
      continue;
    fray_figures_put_text (means, name);
    for (guint i = 0; i < measures->len; i++) {
      FrayValue *measure = fray_value_get (fray_value_get (own, "measures"), measures->pdata[i]);
      fray_figures_put_amount (means, fray_value_get (measure, "mean"), fray_report_is_share (measure));
    }
  }
}

static void
tabulate_bounds (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  FrayFigures *bounds =
    fray_figures_add (tables, "bounds", _ ("Bounds"), "verdict encounter statistic estimate low high test");

  /* The broken ones come first. */
  for (int broken = 1; broken >= 0; broken--)
    FRAY_VALUE_EACH (test, fray_value_get (result, "tests"))
      FRAY_VALUE_EACH (bound, fray_value_get (test, "bounds")) {
        const char *encounter = fray_value_get_string (test, "encounter");
        if ((fray_value_get (bound, "fault") != NULL) != broken)
          continue;
        g_autofree char *statistic =
          fray_statistic_name (pack, encounter, fray_value_get_string (bound, "statistic"));
        fray_figures_put_text (bounds, broken ? _ ("Broken") : _ ("Holds"));
        fray_figures_put_text (bounds, fray_encounter_name (pack, encounter));
        fray_figures_put_text (bounds, statistic);
        fray_figures_put_amount (bounds, fray_value_get (bound, "value"), fray_report_is_share (bound));
        fray_figures_put_amount (bounds, fray_value_get (bound, "min"), fray_report_is_share (bound));
        fray_figures_put_amount (bounds, fray_value_get (bound, "max"), fray_report_is_share (bound));
        fray_figures_put_text (bounds,
                               fray_report_name_row (pack, "tests", fray_value_get_string (test, "id")));
      }
}

static void
tabulate_errors (FrayFigures *errors, FrayValue *entries)
{
  FRAY_VALUE_EACH (entry, entries) {
    const char *error = fray_value_get_string (entry, "error");
    if (!error)
      continue;
    g_autofree char *first_line = g_strndup (error, strcspn (error, "\n"));
    fray_figures_put (errors, fray_value_get (entry, "id"));
    fray_figures_put_text (errors, first_line);
  }
}

void
fray_overview_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  tabulate_encounters (tables, result, pack);
  tabulate_bounds (tables, result, pack);

  FrayFigures *errors = fray_figures_add (tables, "errors", _ ("Not measured"), "encounter reason");
  tabulate_errors (errors, fray_value_get (result, "encounters"));
  tabulate_errors (errors, fray_value_get (result, "tests"));
}
