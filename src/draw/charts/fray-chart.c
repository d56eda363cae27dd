/* Makes a chart, says how much room it needs, and exports it as SVG or PNG. */
#include "draw/charts/fray-chart.h"

#include "base/fray-error.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define EXPORT_WIDTH 900
#define LONGEST_NARROW_LABEL 36 /* Characters. */

static void
clear_mark (gpointer mark)
{
  g_free (((FrayChartMark *) mark)->tip);
  g_free (((FrayChartMark *) mark)->seed);
  g_free (((FrayChartMark *) mark)->encounter);
  g_free (((FrayChartMark *) mark)->text);
}

FrayChart *
fray_chart_new (FrayChartKind kind, const char *id, const char *title, const char *x_title,
                const char *y_title)
{
  FrayChart *chart = g_new (FrayChart, 1);

  *chart = (FrayChart){
    .kind = kind,
    .id = id,
    .title = g_strdup (title),
    .x_title = g_strdup (x_title),
    .y_title = g_strdup (y_title),
    .unit = "%",
    .goal = NAN,
    .labels = g_ptr_array_new_with_free_func (g_free),
    .series = g_ptr_array_new_with_free_func (g_free),
    .marks = g_array_new (FALSE, FALSE, sizeof (FrayChartMark)),
    .colors = g_array_new (FALSE, FALSE, sizeof (FrayColor)),
  };
  g_array_set_clear_func (chart->marks, clear_mark);
  return chart;
}

void
fray_chart_free (FrayChart *chart)
{
  g_free (chart->title);
  g_free (chart->x_title);
  g_free (chart->y_title);
  g_ptr_array_unref (chart->labels);
  g_ptr_array_unref (chart->series);
  g_array_unref (chart->marks);
  g_array_unref (chart->colors);
  fray_value_unref (chart->board);
  g_free (chart);
}

void
fray_charts_drop_dull (GPtrArray *charts)
{
  for (guint i = charts->len; i-- > 0;)
    if (((FrayChart *) charts->pdata[i])->is_dull)
      g_ptr_array_remove_index (charts, i);
}

int
fray_chart_get_height (const FrayChart *chart)
{
  if (chart->kind == FRAY_CHART_ROWS)
    return 104 + 24 * (int) chart->labels->len;
  if (chart->kind == FRAY_CHART_BOARD)
    return CLAMP (90 + 30 * (int) fray_value_length (fray_value_get (chart->board, "rows")), 230, 480);
  if (chart->kind == FRAY_CHART_MAP)
    return CLAMP (170 + 28 * (int) chart->labels->len, 260, 900);
  return chart->kind == FRAY_CHART_COLUMNS ? 230 : 320;
}

gboolean
fray_chart_is_wide (const FrayChart *chart)
{
  for (guint i = 0; chart->kind == FRAY_CHART_ROWS && i < chart->labels->len; i++)
    if (g_utf8_strlen (chart->labels->pdata[i], -1) > LONGEST_NARROW_LABEL)
      return TRUE;
  return chart->kind != FRAY_CHART_COLUMNS && chart->kind != FRAY_CHART_ROWS &&
         chart->kind != FRAY_CHART_BOARD;
}

GBytes *
fray_chart_export (FrayChart *chart, const char *name, GError **error)
{
  return fray_chart_export_sized (chart, name, EXPORT_WIDTH, fray_chart_get_height (chart) + 60, error);
}

GBytes *
fray_chart_export_sized (FrayChart *chart, const char *name, int width, int height, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  gboolean png = g_str_has_suffix (lower, ".png");
  int zoom = png ? 2 : 1;

  if (!png && !g_str_has_suffix (lower, ".svg")) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s: a chart’s file ends in .svg or .png"), name);
    return NULL;
  }
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface =
    png ? cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * zoom, height * zoom)
        : cairo_svg_surface_create_for_stream (fray_paint_collect, bytes, width, height);
  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, zoom, zoom);
  fray_paint_color (cr, fray_palette_get (FALSE)->paper);
  cairo_paint (cr);
  fray_chart_draw (chart, cr, width, height, fray_palette_get (FALSE));
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (png && status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, fray_paint_collect, bytes);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, "%s: %s", name, cairo_status_to_string (status));
  return NULL;
}
