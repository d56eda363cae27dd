/* How far the runs of a campaign get, where they end, and how worn they are on the way. */
#include "draw/charts/fray-funnel.h"

#include "balance/fray-report-campaign.h"
#include "balance/fray-simulate.h"

#include <glib/gi18n.h>

/* Adds a bar for @count of the result's runs. Takes @label. */
static void
add_share (FrayChart *chart, char *label, double count, FrayValue *result, const char *seed)
{
  double runs = MAX (fray_value_get_number (result, "battles", 0), 1);
  FrayChartMark mark = { chart->labels->len, .value = 100 * count / runs, .seed = g_strdup (seed) };

  fray_wilson_interval ((guint64) count, (guint64) runs, &mark.low, &mark.high);
  mark.low *= 100;
  mark.high *= 100;
  mark.tip = g_strdup_printf (_ ("%s: %.0f runs (%.1f%%)"), label, count, mark.value);
  g_array_append_val (chart->marks, mark);
  g_ptr_array_add (chart->labels, label);
}

static FrayChart *
chart_funnel (FrayValue *result, FrayValue *pack)
{
  FrayChart *chart =
    fray_chart_new (FRAY_CHART_ROWS, "funnel", _ ("How far runs get"), _ ("Share of runs"), NULL);
  double cleared = 0;

  FRAY_VALUE_EACH (stage, fray_value_get (result, "stages")) {
    add_share (chart, fray_report_name_stage (result, pack, stage_index),
               fray_value_get_number (stage, "reached", 0), result, NULL);
    cleared = fray_value_get_number (stage, "wins", 0);
  }
  add_share (chart, g_strdup (_ ("Cleared")), cleared, result, NULL);
  return chart;
}

static FrayChart *
chart_losses (FrayValue *result, FrayValue *pack)
{
  FrayChart *chart =
    fray_chart_new (FRAY_CHART_ROWS, "losses", _ ("Where runs end"), _ ("Share of runs"), NULL);

  chart->is_dull = TRUE;
  FRAY_VALUE_EACH (stage, fray_value_get (result, "stages")) {
    double losses = fray_value_get_number (stage, "losses", 0);

    chart->is_dull &= losses == 0;
    add_share (chart, fray_report_name_stage (result, pack, stage_index), losses, result,
               fray_value_get_string (stage, "seed"));
  }
  return chart;
}

static FrayValue *
pools_of (FrayValue *stage)
{
  return fray_value_get (fray_value_get (stage, "left"), "pools");
}

/* Of the pools from the @first on, as many as a chart can tell apart. */
static FrayChart *
chart_left (FrayValue *result, FrayValue *pack, guint first)
{
  FrayValue *stages = fray_value_get (result, "stages"), *pools = pools_of (fray_value_at (stages, 0));
  FrayChart *chart = fray_chart_new (FRAY_CHART_COLUMNS, "left", _ ("What is left on reaching each fight"),
                                     _ ("Fight"), _ ("Share left"));

  for (guint i = first; i < MIN (fray_value_length (pools), first + FRAY_CHART_MOST_SERIES); i++)
    g_ptr_array_add (chart->series,
                     g_strdup (fray_report_name_row (pack, "stats", fray_value_key_at (pools, i))));
  FRAY_VALUE_EACH (stage, stages) {
    g_autofree char *name = fray_report_name_stage (result, pack, stage_index);

    g_ptr_array_add (chart->labels, g_strdup_printf ("%u", stage_index + 1));
    for (guint i = 0; pools_of (stage) && i < chart->series->len; i++) {
      FrayChartMark mark = { stage_index, i,
                             .value =
                               100 * fray_value_number (fray_value_at (pools_of (stage), first + i), 0) };
      mark.tip =
        g_strdup_printf (_ ("%s on reaching %s: %.1f%%"), (char *) chart->series->pdata[i], name, mark.value);
      g_array_append_val (chart->marks, mark);
    }
  }
  return chart;
}

void
fray_funnel_add_charts (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *first_stage = fray_value_at (fray_value_get (result, "stages"), 0);

  if (!first_stage)
    return;
  g_ptr_array_add (charts, chart_funnel (result, pack));
  g_ptr_array_add (charts, chart_losses (result, pack));
  for (guint i = 0; i < fray_value_length (pools_of (first_stage)); i += FRAY_CHART_MOST_SERIES)
    g_ptr_array_add (charts, chart_left (result, pack, i));
}
