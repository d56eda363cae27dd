/* The charts of a simulation. */
#include "draw/charts/fray-board-charts.h"
#include "draw/charts/fray-funnel.h"
#include "draw/charts/fray-report-charts-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_BARS 50
#define MOST_SOURCES 12
/* The longest battles, up to this share of all, go into one bar, or a few of them would squeeze the rest. */
#define LONG_TAIL 0.005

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

static FrayChart *
histogram_new (const char *id, const char *title, const char *along)
{
  return fray_chart_new (FRAY_CHART_COLUMNS, id, title, along, _ ("Share of battles"));
}

static void
add_histogram (GPtrArray *charts, FrayChart *chart)
{
  fray_charts_add (charts, chart)->is_dull = chart->marks->len <= MAX (chart->series->len, 1);
}

static void
chart_win_rates (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");
  FrayChart *chart =
    fray_charts_add (charts, fray_chart_new (FRAY_CHART_ROWS, "sides", _ ("Win rates"),
                                             /* xgettext:no-c-format */
                                             _ ("Share of battles, with its 95% interval"), NULL));

  /* A campaign's funnel says the same. */
  chart->is_dull = fray_value_get (result, "stages") != NULL;
  FRAY_VALUE_EACH (side, sides) {
    const char *id = fray_value_key_at (sides, side_index);
    fray_chart_add_side_color (chart, result, pack, id);
    fray_chart_add_row (chart, side_index, fray_report_name_side (result, pack, id), side);
  }
}

/* The length of the longest battle that is not in the long tail. */
static guint
find_tail (FrayValue *bars, double battles)
{
  double longer = 0;

  for (guint i = fray_value_length (bars); i-- > 0;) {
    longer += fray_value_get_number (fray_value_at (bars, i), "battles", 0);
    if (longer > LONG_TAIL * battles)
      return (guint) fray_value_get_number (fray_value_at (bars, i), "from", 0);
  }
  return 0;
}

static char *
name_lengths (guint from, double before)
{
  if (isinf (before))
    return g_strdup_printf (_ ("%u rounds or more"), from);
  if (before == from + 1)
    return g_strdup_printf (ngettext ("%u round", "%u rounds", from), from);
  return g_strdup_printf (_ ("%u to %u rounds"), from, (guint) before - 1);
}

static void
chart_lengths (GPtrArray *charts, FrayValue *result)
{
  FrayChart *chart = histogram_new ("rounds", _ ("Length"), _ ("Rounds"));
  FrayValue *rounds = fray_value_get (result, "rounds"), *bars = fray_value_get (rounds, "histogram");
  guint least = (guint) fray_value_get_number (rounds, "min", 0);
  guint most = find_tail (bars, fray_value_get_number (result, "battles", 0));
  guint width = (most - least) / MOST_BARS + 1;

  for (guint from = least, at = 0; at < fray_value_length (bars); from += width) {
    gboolean is_tail = from > most;
    double before = is_tail ? INFINITY : (double) (from + width), count = 0;
    g_autofree char *name = name_lengths (from, before);
    const char *seed = fray_value_get_string (fray_value_at (bars, at), "seed");
    for (; fray_value_get_number (fray_value_at (bars, at), "from", INFINITY) < before; at++)
      count += fray_value_get_number (fray_value_at (bars, at), "battles", 0);
    add_bar (chart, (FrayChartMark){ chart->labels->len }, name, count, seed, result);
    g_ptr_array_add (chart->labels, g_strdup_printf (is_tail ? "%u+" : "%u", from));
  }
  add_histogram (charts, chart);
}

static void
add_health_series (FrayChart *chart, FrayValue *result, FrayValue *pack, const char *id)
{
  FrayValue *health = fray_value_get (fray_value_get (fray_value_get (result, "sides"), id), "health_left");
  const char *who = fray_report_name_side (result, pack, id);
  guint series = chart->series->len;

  g_ptr_array_add (chart->series, g_strdup (who));
  fray_chart_add_side_color (chart, result, pack, id);
  FRAY_VALUE_EACH (bar, fray_value_get (health, "histogram")) {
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

static void
chart_health (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *sides = fray_value_get (result, "sides");

  for (guint first = 0; first < fray_value_length (sides); first += FRAY_CHART_MOST_SERIES) {
    FrayChart *chart = histogram_new ("health", _ ("Health left"), _ ("Health at the end, up to"));
    for (guint i = first; i < MIN (first + FRAY_CHART_MOST_SERIES, fray_value_length (sides)); i++)
      add_health_series (chart, result, pack, fray_value_key_at (sides, i));
    add_histogram (charts, chart);
  }
}

static void
chart_measure (GPtrArray *charts, FrayValue *result, const char *id, const char *title, FrayValue *measure)
{
  g_autofree char *mean = fray_report_estimate (measure);
  g_autofree char *along = g_strdup_printf (_ ("On average %s"), mean);
  g_autofree char *chart_id = g_strconcat ("measure_", id, NULL);
  FrayChart *chart = histogram_new (g_intern_string (chart_id), title, along);

  FRAY_VALUE_EACH (bar, fray_value_get (measure, "histogram")) {
    double from = fray_value_get_number (bar, "from", 0), to = fray_value_get_number (bar, "to", 0);
    g_autofree char *name =
      from == to ? g_strdup_printf ("%.10g", from) : g_strdup_printf (_ ("%.10g to under %.10g"), from, to);
    add_bar (chart, (FrayChartMark){ bar_index }, name, fray_value_get_number (bar, "battles", 0),
             fray_value_get_string (bar, "seed"), result);
    g_ptr_array_add (chart->labels, g_strdup_printf ("%.10g", from));
  }
  add_histogram (charts, chart);
}

/* A number has a histogram of its own, and the flags share one chart. */
static void
chart_measures (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *measures = fray_value_get (result, "measures");
  FrayChart *flags = NULL;

  FRAY_VALUE_EACH (measure, measures) {
    const char *id = fray_value_key_at (measures, measure_index);
    const char *name = fray_report_name_row (pack, "measures", id);
    if (!fray_report_is_share (measure)) {
      chart_measure (charts, result, id, name, measure);
      continue;
    }
    if (!flags)
      flags = fray_charts_add (charts, fray_chart_new (FRAY_CHART_ROWS, "flags", _ ("How often"),
                                                       /* xgettext:no-c-format */
                                                       _ ("Share of battles, with its 95% interval"), NULL));
    FrayChartMark *mark = fray_chart_add_row (flags, 0, name, measure);
    FRAY_VALUE_EACH (bar, fray_value_get (measure, "histogram"))
      if (fray_value_get_number (bar, "from", 0) == 1)
        mark->seed = g_strdup (fray_value_get_string (bar, "seed"));
  }
}

static int
greatest_first (gconstpointer a, gconstpointer b)
{
  double first = ((const FrayChartMark *) a)->value;
  double second = ((const FrayChartMark *) b)->value;
  return (first < second) - (first > second);
}

/* Adds a mark, whose tip is still only its name, for each skill, item, card and effect that hurt anyone. */
static void
add_sources (FrayChart *chart, FrayValue *result, FrayValue *pack, FrayValue *fighter)
{
  g_autofree char *who = fray_report_name_fighter (result, pack, fighter);
  int side = fray_value_index (fray_value_get (result, "sides"), fray_value_get_string (fighter, "side"));

  FRAY_VALUE_EACH (rows, fighter)
    FRAY_VALUE_EACH (row, rows) {
      FrayChartMark mark = { .series = side >= 0 ? (guint) side : chart->colors->len - 1,
                             .value = fray_value_get_number (row, "damage", 0) };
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

static void
chart_damage (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayChart *chart = fray_chart_new (FRAY_CHART_ROWS, "damage", _ ("Where the most damage comes from"),
                                     _ ("Damage in an average battle"), NULL);
  FrayValue *sides = fray_value_get (result, "sides");
  FrayColor neither = fray_color_from_hex (0x8a8f98);

  chart->unit = "";
  for (guint i = 0; fray_value_key_at (sides, i); i++)
    fray_chart_add_side_color (chart, result, pack, fray_value_key_at (sides, i));
  g_array_append_val (chart->colors, neither);
  FRAY_VALUE_EACH (fighter, fray_value_get (result, "fighters"))
    add_sources (chart, result, pack, fighter);
  g_array_sort (chart->marks, greatest_first);
  g_array_set_size (chart->marks, MIN (chart->marks->len, MOST_SOURCES));
  for (guint i = 0; i < chart->marks->len; i++) {
    FrayChartMark *mark = &g_array_index (chart->marks, FrayChartMark, i);
    mark->label = i;
    mark->text = fray_report_mean (mark->value);
    g_ptr_array_add (chart->labels, mark->tip);
    mark->tip = g_strdup_printf (_ ("%s deals %s"), mark->tip, mark->text);
  }
  if (chart->marks->len > 0)
    fray_charts_add (charts, chart);
  else
    fray_chart_free (chart);
}

void
fray_chart_simulation (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  fray_funnel_add_charts (charts, result, pack);
  chart_win_rates (charts, result, pack);
  chart_damage (charts, result, pack);
  fray_chart_boards (charts, result, pack);
  chart_lengths (charts, result);
  chart_health (charts, result, pack);
  chart_measures (charts, result, pack);
}
