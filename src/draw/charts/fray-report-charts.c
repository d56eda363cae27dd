/* Which charts a result has, and what is on them. */
#include "balance/fray-lab.h"
#include "balance/fray-report-campaign.h"
#include "balance/fray-statistic-names.h"
#include "balance/fray-totals.h"
#include "draw/charts/fray-report-charts-private.h"
#include "draw/paint/fray-emblem.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_WEIGHTS 24
#define FEWEST_WEIGHTS 6

FrayChart *
fray_charts_add (GPtrArray *charts, FrayChart *chart)
{
  g_ptr_array_add (charts, chart);
  return chart;
}

FrayChartMark *
fray_chart_add_figure (FrayChart *chart, FrayChartMark mark, const char *name, FrayValue *figure)
{
  g_autofree char *estimate = fray_report_estimate (figure);
  gboolean is_share = fray_report_is_share (figure),
           is_change = fray_value_get (figure, "difference") != NULL;
  double scale = is_share ? 100 : 1;

  chart->unit = is_share && !is_change ? "%" : "";
  mark.value = mark.low = mark.high = scale * fray_report_get_number (figure);
  if (fray_value_get (figure, "interval")) {
    mark.low = scale * fray_interval_get (figure, 0);
    mark.high = scale * fray_interval_get (figure, 1);
  }
  mark.tip = g_strdup_printf (_ ("%s: %s"), name, estimate);
  if (is_change)
    mark.text = g_strdup_printf (is_share ? "%+.1f" : "%+.3g", mark.value);
  else
    mark.text = is_share ? g_strdup_printf (_ ("%.1f%%"), mark.value) : fray_report_mean (mark.value);
  g_array_append_val (chart->marks, mark);
  return &g_array_index (chart->marks, FrayChartMark, chart->marks->len - 1);
}

FrayChartMark *
fray_chart_add_row (FrayChart *chart, guint series, const char *name, FrayValue *figure)
{
  g_ptr_array_add (chart->labels, g_strdup (name));
  return fray_chart_add_figure (chart, (FrayChartMark){ chart->labels->len - 1, series }, name, figure);
}

void
fray_chart_add_side_color (FrayChart *chart, FrayValue *result, FrayValue *pack, const char *id)
{
  const char *encounter = fray_value_get_string (result, "encounter");
  g_auto (GStrv) sides = fray_tunables_list_sides (pack, encounter);
  guint index = 0;

  while (sides[index] && g_strcmp0 (sides[index], id) != 0)
    index++;
  FrayColor color = fray_team_color ((int) (sides[index] ? index : chart->colors->len));
  g_array_append_val (chart->colors, color);
}

/* A win rate has the colour of its side. */
static FrayChart *
add_study_chart (GPtrArray *charts, FrayChart *chart, FrayValue *result, FrayValue *pack)
{
  if (!fray_value_get (result, "statistic"))
    fray_chart_add_side_color (chart, result, pack, fray_value_get_string (result, "side"));
  return fray_charts_add (charts, chart);
}

static FrayChart *
add_curve (GPtrArray *charts, FrayValue *result, FrayValue *pack, const char *along)
{
  g_autofree char *title = fray_report_name_subject (result, pack);
  FrayChart *chart =
    add_study_chart (charts, fray_chart_new (FRAY_CHART_CURVE, "curve", title, along, NULL), result, pack);

  g_ptr_array_add (chart->series, g_strdup (_ ("Measured")));
  /* xgettext:no-c-format */
  g_ptr_array_add (chart->series, g_strdup (_ ("95% interval")));
  if (!fray_value_get (result, "statistic"))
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
chart_cells (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *axes = fray_value_get (result, "axes");
  FrayValue *rows = fray_value_get (fray_value_at (axes, 0), "values");
  FrayValue *columns = fray_value_get (fray_value_at (axes, 1), "values");
  g_autofree char *title = fray_report_name_subject (result, pack);
  g_autofree char *down = fray_report_name_axis (result, pack, 0);
  g_autofree char *across = fray_report_name_axis (result, pack, 1);
  guint width = MAX (fray_value_length (columns), 1);
  FrayChart *chart = NULL;

  if (columns)
    chart = fray_charts_add (charts, fray_chart_new (FRAY_CHART_MAP, "map", title, across, down));
  else if (are_rising_numbers (rows))
    chart = add_curve (charts, result, pack, down);
  else
    chart =
      add_study_chart (charts, fray_chart_new (FRAY_CHART_ROWS, "curve", title, title, down), result, pack);
  chart->x_from = fray_value_number (fray_value_at (rows, 0), 0);
  chart->x_to = fray_value_number (fray_value_at (rows, fray_value_length (rows) - 1), 0);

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
    fray_chart_add_figure (chart, mark, name, fray_report_figure (result, cell));
  }
}

static void
chart_trials (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  g_autofree char *along = fray_report_name_path (result, pack, fray_value_get_string (result, "path"));
  FrayChart *chart = add_curve (charts, result, pack, along);

  chart->goal = (fray_report_is_share (result) ? 100 : 1) * fray_value_get_number (result, "target", 0);
  chart->x_from = fray_value_get_number (result, "from", 0);
  chart->x_to = fray_value_get_number (result, "to", 0);
  FRAY_VALUE_EACH (trial, fray_value_get (result, "trials")) {
    g_autofree char *name = fray_report_name_value (result, pack, fray_value_get (trial, "value"));
    fray_chart_add_figure (chart, (FrayChartMark){ .x = fray_value_get_number (trial, "value", 0) }, name,
                           fray_report_figure (result, trial));
  }
}

/* A chart for each goal, since their units differ. */
static void
chart_goals (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FRAY_VALUE_EACH (goal, fray_value_get (result, "goals")) {
    g_autofree char *title = fray_report_name_goal (result, pack, goal);
    g_autofree char *id = g_strdup_printf ("goal_%u", goal_index + 1);
    FrayChart *chart = fray_charts_add (charts, fray_chart_new (FRAY_CHART_ROWS, g_intern_string (id), title,
                                                                _ ("The shaded stretch is the goal"), NULL));
    double scale = fray_report_is_share (fray_value_get (goal, "confirmation")) ? 100 : 1;
    double tolerance = scale * fray_value_get_number (goal, "tolerance", 0);
    FrayColor colors[] = { fray_color_from_hex (0x8a8f98), fray_team_color (0) };

    g_array_append_vals (chart->colors, colors, G_N_ELEMENTS (colors));
    chart->goal = scale * fray_value_get_number (goal, "target", 0);
    if (fray_value_get (goal, "before"))
      fray_chart_add_row (chart, 0, _ ("Before"), fray_value_get (goal, "before"));
    FrayChartMark *tuned = fray_chart_add_row (chart, 1, _ ("After"), fray_value_get (goal, "confirmation"));
    tuned->wanted_from = chart->goal - tolerance;
    tuned->wanted_to = chart->goal + tolerance;
  }
}

static FrayChart *
changes_new (const char *id, const char *title, gboolean is_share)
{
  return fray_chart_new (FRAY_CHART_ROWS, id, title,
                         /* xgettext:no-c-format */
                         is_share ? _ ("Change in points, with its 95% interval")
                                  /* xgettext:no-c-format */
                                  : _ ("Change, with its 95% interval"),
                         NULL);
}

static void
chart_comparison (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides"), *change = fray_value_get (result, "change");

  if (fray_value_get_bool (result, "unread"))
    change = NULL;
  if (change) {
    g_autofree char *title = fray_report_name_subject (result, pack);
    fray_chart_add_row (
      fray_charts_add (charts, changes_new ("change", title, fray_report_is_share (change))), 0, title,
      change);
  }
  FrayChart *chart = fray_charts_add (charts, changes_new ("changes", _ ("Win rates"), TRUE));
  FRAY_VALUE_EACH (side, sides) {
    const char *id = fray_value_key_at (sides, side_index);
    fray_chart_add_side_color (chart, result, pack, id);
    fray_chart_add_row (chart, side_index, fray_report_name_side (result, pack, id), side);
  }
}

/* Beyond the first few, only the weights that luck does not explain. */
static void
chart_weights (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  g_autofree char *title = fray_report_name_subject (result, pack);
  FrayChart *chart = fray_charts_add (charts, changes_new ("changes", title, fray_report_is_share (result)));

  FRAY_VALUE_EACH (stat, fray_value_get (result, "stats")) {
    if (chart->labels->len >= (fray_report_stands_out (stat) ? MOST_WEIGHTS : FEWEST_WEIGHTS))
      continue;
    g_autofree char *name = fray_report_name_path (result, pack, fray_value_get_string (stat, "path"));
    g_autoptr (FrayValue) weight = fray_report_weight (stat);
    fray_chart_add_row (chart, fray_report_get_number (weight) < 0, name, weight);
  }
}

/* Narrows what @mark should lie in by the bounds on the win rate of the overview's @entry. */
static void
apply_bounds (FrayChartMark *mark, FrayValue *result, FrayValue *entry)
{
  g_autofree char *path = g_strconcat ("sides.", fray_value_get_string (entry, "side"), ".win_rate", NULL);
  double from = 0, to = 1;

  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    if (!fray_value_get_bool (test, "as_written") ||
        g_strcmp0 (fray_value_get_string (test, "encounter"), fray_value_get_string (entry, "id")) != 0)
      continue;
    FRAY_VALUE_EACH (bound, fray_value_get (test, "bounds")) {
      if (g_strcmp0 (fray_value_get_string (bound, "statistic"), path) != 0)
        continue;
      from = MAX (from, fray_value_get_number (bound, "min", 0));
      to = MIN (to, fray_value_get_number (bound, "max", 1));
      mark->is_broken |= fray_value_get (bound, "fault") != NULL;
      mark->wanted_from = 100 * from;
      mark->wanted_to = 100 * to;
    }
  }
}

/* A campaign has a curve of its own, since a fight is harder for those who come to it worn. */
static void
chart_stages (GPtrArray *charts, FrayValue *entry, FrayValue *pack)
{
  const char *id = fray_value_get_string (entry, "id");
  FrayValue *result = fray_value_get (entry, "result");
  g_autofree char *chart_id = g_strconcat ("difficulty_", id, NULL);
  FrayChart *chart = fray_charts_add (
    charts, fray_chart_new (FRAY_CHART_STEPS, g_intern_string (chart_id), fray_encounter_name (pack, id),
                            _ ("Each fight, of the runs that reach it"), _ ("The player’s win rate")));

  FRAY_VALUE_EACH (stage, fray_value_get (result, "stages")) {
    g_autofree char *name = fray_report_name_stage (result, pack, stage_index);
    if (fray_value_get_number (stage, "reached", 0) == 0) {
      g_ptr_array_add (chart->labels, g_steal_pointer (&name));
      continue;
    }
    FrayChartMark *mark = fray_chart_add_row (chart, 0, name, stage);
    mark->encounter = g_strdup (id);
    mark->is_faint = fray_value_get (entry, "pending") != NULL;
  }
}

static void
chart_overview (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayChart *chart =
    fray_charts_add (charts, fray_chart_new (FRAY_CHART_STEPS, "difficulty", _ ("Difficulty curve"),
                                             _ ("In the pack’s order; a shaded stretch is a test’s bounds"),
                                             _ ("The player’s win rate")));

  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters")) {
    const char *id = fray_value_get_string (entry, "id");
    gboolean is_campaign = fray_value_get (fray_value_get (entry, "result"), "stages") != NULL;
    if (!fray_overview_get_rate (entry)) {
      g_ptr_array_add (chart->labels, g_strdup (fray_encounter_name (pack, id)));
      continue;
    }
    FrayChartMark *mark =
      fray_chart_add_row (chart, is_campaign, fray_encounter_name (pack, id), fray_overview_get_rate (entry));
    mark->encounter = g_strdup (id);
    mark->is_faint = fray_value_get (entry, "pending") != NULL;
    apply_bounds (mark, result, entry);
    if (is_campaign)
      chart_stages (charts, entry, pack);
    if (is_campaign && chart->series->len == 0) {
      g_ptr_array_add (chart->series, g_strdup (_ ("Encounters")));
      g_ptr_array_add (chart->series, g_strdup (_ ("Campaigns")));
    }
  }
}

GPtrArray *
fray_report_charts (FrayValue *result, FrayValue *pack)
{
  GPtrArray *charts = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_chart_free);

  if (fray_report_is (result, "simulate"))
    fray_chart_simulation (charts, result, pack);
  else if (fray_report_is (result, "overview"))
    chart_overview (charts, result, pack);
  else if (fray_report_is (result, "audit"))
    fray_chart_audit (charts, result, pack);
  else if (fray_report_is (result, "line-ups"))
    fray_chart_line_ups (charts, result, pack);
  else if (fray_report_is (result, "compare"))
    chart_comparison (charts, result, pack);
  else if (fray_report_is (result, "stats"))
    chart_weights (charts, result, pack);
  else if (fray_report_is (result, "tune"))
    (fray_value_get (result, "trials") ? chart_trials : chart_goals) (charts, result, pack);
  else if (fray_value_get (result, "cells"))
    chart_cells (charts, result, pack);
  return charts;
}
