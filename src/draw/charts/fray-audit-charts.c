/* The charts of an audit, and of a search for line-ups. */
#include "balance/fray-audit.h"
#include "draw/charts/fray-report-charts-private.h"

#include <glib/gi18n.h>

#define MOST_ROWS 16

static void
add_bar (FrayChart *chart, const char *name, FrayValue *figure)
{
  FrayChartMark *mark = fray_chart_add_row (chart, fray_report_get_number (figure) < 0, name, figure);

  mark->seed = g_strdup (fray_value_get_string (fray_value_get (figure, "example"), "seed"));
}

static FrayChart *
add_changes_chart (GPtrArray *charts, const char *id, const char *title)
{
  /* xgettext:no-c-format */
  const char *along = _ ("Change in points, with its 95% interval");

  return fray_charts_add (charts, fray_chart_new (FRAY_CHART_ROWS, id, title, along, NULL));
}

/* What does nothing has no bar to show, and a chart with no bars is left out. */
static void
chart_entries (GPtrArray *charts, const char *key, const char *title, FrayValue *result, FrayValue *pack)
{
  FrayChart *chart = NULL;

  FRAY_VALUE_EACH (entry, fray_value_get (result, key)) {
    if (fray_value_get_number (entry, "difference", 0) == 0 || (chart && chart->marks->len == MOST_ROWS))
      continue;
    if (!chart)
      chart = add_changes_chart (charts, key, title);
    g_autofree char *name = fray_audit_name_entry (result, pack, entry);
    add_bar (chart, name, entry);
  }
}

void
fray_chart_audit (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  chart_entries (charts, "findings", _ ("Findings"), result, pack);
  chart_entries (charts, "things", _ ("The win rate without each thing, roughly"), result, pack);
}

void
fray_chart_line_ups (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FrayValue *worst = fray_value_get (result, "worst"), *members = fray_value_get (result, "members");
  g_autoptr (FrayValue) parties = fray_value_copy (fray_value_get (result, "best"));
  /* xgettext:no-c-format */
  const char *along = _ ("Share of battles, with its 95% interval");
  FrayChart *chart =
    fray_chart_new (FRAY_CHART_ROWS, "parties", _ ("The best and worst parties"), along, NULL);

  g_ptr_array_add (charts, chart);
  for (guint i = fray_value_length (worst); i > 0; i--)
    fray_value_append (parties, fray_value_ref (fray_value_at (worst, i - 1)));
  FRAY_VALUE_EACH (party, parties) {
    g_autofree char *name = fray_line_ups_name_party (pack, fray_value_get (party, "fighters"));
    add_bar (chart, name, party);
  }
  if (fray_value_length (members) == 0)
    return;
  chart = add_changes_chart (charts, "members", _ ("What each member adds to a party’s win rate"));
  FRAY_VALUE_EACH (member, members)
    add_bar (chart, fray_report_name_row (pack, "fighters", fray_value_get_string (member, "id")), member);
}
