/* Which charts a result has, and what is on them. */
#include "draw/charts/fray-report-charts.h"
#include "balance/fray-totals.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BARS 50
#define MAX_ROWS 24

static FrayChart *
add_chart (GPtrArray *charts, FrayChart *chart)
{
  g_ptr_array_add (charts, chart);
  return chart;
}

/* Adds @mark with the rate or difference of @map. */
static void
add_estimate (FrayChart *chart, FrayChartMark mark, const char *name, FrayValue *map)
{
  g_autofree char *estimate = fray_report_estimate (map);

  mark.value = 100 * fray_value_get_number (map, "difference", fray_value_get_number (map, "win_rate", 0));
  mark.low = 100 * fray_interval_get (map, 0);
  mark.high = 100 * fray_interval_get (map, 1);
  mark.tip = g_strdup_printf (_ ("%s: %s"), name, estimate);
  g_array_append_val (chart->marks, mark);
}

static void
add_row (FrayChart *chart, const char *name, FrayValue *map)
{
  add_estimate (chart,
                (FrayChartMark){ chart->labels->len, fray_value_get_number (map, "difference", 0) < 0 }, name,
                map);
  g_ptr_array_add (chart->labels, g_strdup (name));
}

static void
add_bar (FrayChart *chart, FrayChartMark mark, const char *name, double count, const char *seed,
         FrayValue *result)
{
  if (count == 0)
    return;
  mark.value = 100 * count / fray_value_get_number (result, "battles", 1);
  mark.tip = g_strdup_printf (_ ("%s: %.0f battles (%.1f%%)"), name, count, mark.value);
  mark.seed = g_strdup (seed);
  g_array_append_val (chart->marks, mark);
}

static void
chart_lengths (GPtrArray *charts, FrayValue *result)
{
  FrayChart *chart = add_chart (charts, fray_chart_new (FRAY_CHART_COLUMNS, "rounds", _ ("Length"),
                                                        _ ("Rounds"), _ ("Share of battles")));
  FrayValue *rounds = fray_value_get (result, "rounds");
  FrayValue *bars = fray_value_get (rounds, "histogram");
  guint least = (guint) fray_value_get_number (rounds, "min", 0);
  guint most = (guint) fray_value_get_number (rounds, "max", 0);
  guint width = (most - least) / MAX_BARS + 1;

  for (guint from = least, at = 0; from <= most; from += width) {
    g_autofree char *name = width == 1 ? g_strdup_printf (ngettext ("%u round", "%u rounds", from), from)
                                       : g_strdup_printf (_ ("%u to %u rounds"), from, from + width - 1);
    const char *seed = fray_value_get_string (fray_value_at (bars, at), "seed");
    double count = 0;
    for (; fray_value_get_number (fray_value_at (bars, at), "from", INFINITY) < from + width; at++)
      count += fray_value_get_number (fray_value_at (bars, at), "battles", 0);
    add_bar (chart, (FrayChartMark){ chart->labels->len }, name, count, seed, result);
    g_ptr_array_add (chart->labels, g_strdup_printf ("%u", from));
  }
}

static void
chart_health (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  FrayChart *chart = NULL;

  FRAY_VALUE_EACH (side, sides) {
    const char *who = fray_report_name_side (result, pack, fray_value_key_at (sides, side_index));
    guint series = side_index % FRAY_CHART_MOST_SERIES;
    if (series == 0)
      chart = add_chart (charts, fray_chart_new (FRAY_CHART_COLUMNS, "health", _ ("Health left"),
                                                 _ ("Health at the end, up to"), _ ("Share of battles")));
    g_ptr_array_add (chart->series, g_strdup (who));
    FRAY_VALUE_EACH (bar, fray_value_get (fray_value_get (side, "health_left"), "histogram")) {
      double from = 100 * fray_value_get_number (bar, "from", 0);
      double to = 100 * fray_value_get_number (bar, "to", 0);
      g_autofree char *name = to > 0 ? g_strdup_printf (_ ("%s with %.0f to %.0f%% left"), who, from, to)
                                     : g_strdup_printf (_ ("%s with none left"), who);
      add_bar (chart, (FrayChartMark){ bar_index, series }, name, fray_value_get_number (bar, "battles", 0),
               fray_value_get_string (bar, "seed"), result);
      if (series == 0)
        g_ptr_array_add (chart->labels, g_strdup_printf (_ ("%.0f%%"), to));
    }
  }
}

static int
greatest_first (gconstpointer a, gconstpointer b)
{
  double first = ((const FrayChartMark *) a)->value;
  double second = ((const FrayChartMark *) b)->value;
  return (first < second) - (first > second);
}

static void
chart_damage (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayChart *chart =
    add_chart (charts, fray_chart_new (FRAY_CHART_ROWS, "damage", _ ("Where the most damage comes from"),
                                       _ ("Damage in an average battle"), NULL));

  chart->unit = "";
  FRAY_VALUE_EACH (fighter, fray_value_get (result, "fighters")) {
    g_autofree char *who = fray_report_name_fighter (pack, fighter);
    FRAY_VALUE_EACH (rows, fighter) {
      FRAY_VALUE_EACH (row, rows) {
        FrayChartMark mark = { .value = fray_value_get_number (row, "damage", 0) };
        if (mark.value == 0)
          continue;
        /* The row comes first, since a long label is cut at its end. */
        mark.tip = g_strdup_printf (_ ("%s: %s"),
                                    fray_report_name_row (pack, fray_value_key_at (fighter, rows_index),
                                                          fray_value_get_string (row, "id")),
                                    who);
        g_array_append_val (chart->marks, mark);
      }
    }
  }
  g_array_sort (chart->marks, greatest_first);
  g_array_set_size (chart->marks, MIN (chart->marks->len, MAX_ROWS / 2));
  for (guint i = 0; i < chart->marks->len; i++) {
    FrayChartMark *mark = &g_array_index (chart->marks, FrayChartMark, i);
    mark->label = i;
    g_ptr_array_add (chart->labels, mark->tip);
    g_autofree char *mean = fray_report_mean (mark->value);
    mark->tip = g_strdup_printf (_ ("%s deals %s"), mark->tip, mean);
  }
  if (chart->marks->len == 0)
    g_ptr_array_remove (charts, chart);
}

static FrayChart *
add_curve (GPtrArray *charts, const char *title, const char *along)
{
  FrayChart *chart =
    add_chart (charts, fray_chart_new (FRAY_CHART_CURVE, "curve", title, along, _ ("Win rate")));

  g_ptr_array_add (chart->series, g_strdup (_ ("Measured")));
  /* xgettext:no-c-format */
  g_ptr_array_add (chart->series, g_strdup (_ ("95% interval")));
  chart->goal = 50;
  return chart;
}

static gboolean
are_rising_numbers (FrayValue *values)
{
  FRAY_VALUE_EACH (value, values)
    if (fray_value_string (value) ||
        (value_index > 0 &&
         fray_value_number (value, 0) <= fray_value_number (fray_value_at (values, value_index - 1), 0)))
      return FALSE;
  return fray_value_length (values) > 1;
}

static void
chart_cells (GPtrArray *charts, FrayValue *result, FrayValue *pack, const char *title)
{
  FrayValue *axes = fray_value_get (result, "axes");
  FrayValue *rows = fray_value_get (fray_value_at (axes, 0), "values");
  FrayValue *columns = fray_value_get (fray_value_at (axes, 1), "values");
  g_autofree char *down = fray_report_name_axis (result, pack, 0);
  g_autofree char *across = fray_report_name_axis (result, pack, 1);
  guint width = MAX (fray_value_length (columns), 1);
  FrayChart *chart = NULL;

  if (columns)
    chart = add_chart (charts, fray_chart_new (FRAY_CHART_MAP, "map", title, across, down));
  else if (are_rising_numbers (rows))
    chart = add_curve (charts, title, down);
  else
    chart = add_chart (charts, fray_chart_new (FRAY_CHART_ROWS, "curve", title, _ ("Win rate"), down));

  FRAY_VALUE_EACH (value, rows)
    g_ptr_array_add (chart->labels, fray_report_name_value (result, pack, value));
  FRAY_VALUE_EACH (value, columns)
    g_ptr_array_add (chart->series, fray_report_name_value (result, pack, value));
  FRAY_VALUE_EACH (cell, fray_value_get (result, "cells")) {
    FrayChartMark mark = { cell_index / width, cell_index % width,
                           fray_value_number (fray_value_at (rows, cell_index), 0) };
    const char *first = chart->labels->pdata[mark.label];
    g_autofree char *name = columns ? g_strdup_printf (_ ("%s %s, %s %s"), down, first, across,
                                                       (char *) chart->series->pdata[mark.series])
                                    : g_strdup (first);
    add_estimate (chart, mark, name,
                  fray_value_find (fray_value_get (cell, "sides"), fray_value_get_string (result, "side")));
  }
}

static void
chart_trials (GPtrArray *charts, FrayValue *result, FrayValue *pack, const char *title)
{
  g_autofree char *along = fray_report_name_path (result, pack, fray_value_get_string (result, "path"));
  FrayChart *chart = add_curve (charts, title, along);

  chart->goal = 100 * fray_value_get_number (result, "target", 0);
  FRAY_VALUE_EACH (trial, fray_value_get (result, "trials")) {
    g_autofree char *name = fray_report_name_value (result, pack, fray_value_get (trial, "value"));
    add_estimate (chart, (FrayChartMark){ .x = fray_value_get_number (trial, "value", 0) }, name, trial);
  }
}

GPtrArray *
fray_report_charts (FrayValue *result, FrayValue *pack)
{
  GPtrArray *charts = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_chart_free);
  FrayValue *sides = fray_value_get (result, "sides");
  g_autofree char *title = g_strdup_printf (
    _ ("Win rate of %s"), fray_report_name_side (result, pack, fray_value_get_string (result, "side")));
  gboolean simulated = fray_report_is (result, "simulate");

  if (fray_value_get (result, "cells")) {
    chart_cells (charts, result, pack, title);
    return charts;
  }
  if (fray_report_is (result, "tune")) {
    chart_trials (charts, result, pack, title);
    return charts;
  }
  FrayChart *chart = NULL;
  if (simulated) {
    chart = fray_chart_new (FRAY_CHART_ROWS, "sides", _ ("Win rates"),
                            /* xgettext:no-c-format */
                            _ ("Share of battles, with its 95% interval"), NULL);
  } else {
    chart = fray_chart_new (FRAY_CHART_ROWS, "changes", sides ? _ ("Win rates") : title,
                            /* xgettext:no-c-format */
                            _ ("Change in points, with its 95% interval"), NULL);
    chart->unit = "";
  }
  add_chart (charts, chart);
  FRAY_VALUE_EACH (side, sides)
    add_row (chart, fray_report_name_side (result, pack, fray_value_key_at (sides, side_index)), side);
  for (guint i = 0; i < MIN (fray_value_length (fray_value_get (result, "stats")), MAX_ROWS); i++) {
    FrayValue *stat = fray_value_at (fray_value_get (result, "stats"), i);
    g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (stat, "path"));
    g_autoptr (FrayValue) weight = fray_report_weight (stat);
    add_row (chart, name, weight);
  }
  if (simulated) {
    chart_damage (charts, result, pack);
    chart_lengths (charts, result);
    chart_health (charts, result, pack);
  }
  return charts;
}
