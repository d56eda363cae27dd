/* The charts that lie on a map: where fighters stand, deal damage and fall. Each side has a mark of its own
 * shape, whose area is the figure for that cell. */
#include "draw/charts/fray-board-charts.h"

#include "balance/fray-report.h"
#include "base/fray-geometry.h"
#include "draw/charts/fray-report-charts-private.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-map-draw.h"

#include <glib/gi18n.h>
#include <math.h>

#define LARGEST_SIDE 44 /* Of a cell, in pixels. */
#define LEAST_RADIUS 1.2
#define VEIL 0.45 /* How far the terrain fades, so that the marks stand out. */

static const struct {
  const char *id, *key, *title, *meaning;
} figures[] = {
  { "map_rounds", "rounds", N_ ("Where fighters stand"), N_ ("Rounds begun on each cell") },
  { "map_damage", "damage", N_ ("Where they deal damage from"), N_ ("Damage dealt from each cell") },
  { "map_deaths", "deaths", N_ ("Where they fall"), N_ ("Falls on each cell") },
};

/* Making them */

/* Such as "C4: Heroes 1.20, Bandits 0.31". The rows of @cells from @first on that are of one cell. */
static char *
describe_cell (FrayValue *result, FrayValue *pack, FrayValue *cells, guint first, const char *key)
{
  const char *name = fray_value_get_string (fray_value_at (cells, first), "cell");
  g_autoptr (GString) sides = g_string_new (NULL);

  for (guint i = first; g_strcmp0 (fray_value_get_string (fray_value_at (cells, i), "cell"), name) == 0;
       i++) {
    FrayValue *row = fray_value_at (cells, i);
    g_autofree char *mean = fray_report_mean (fray_value_get_number (row, key, 0));

    if (fray_value_get_number (row, key, 0) > 0)
      g_string_append_printf (sides, "%s%s %s", sides->len > 0 ? C_ ("list separator", ", ") : "",
                              fray_report_name_side (result, pack, fray_value_get_string (row, "side")),
                              mean);
  }
  return g_strdup_printf (_ ("%s: %s"), name, sides->str);
}

static guint
find_side (FrayValue *sides, FrayValue *id)
{
  FRAY_VALUE_EACH (side, sides)
    if (fray_value_equal (side, id))
      return side_index;
  return 0;
}

/* A mark's label is its tile's position on the largest board. Returns the greatest value. */
static double
add_marks (FrayChart *chart, FrayValue *result, FrayValue *pack, FrayValue *entry, const char *key)
{
  FrayValue *cells = fray_value_get (entry, "cells");
  guint first = 0;
  double most = 0;

  FRAY_VALUE_EACH (row, cells) {
    const char *name = fray_value_get_string (row, "cell");
    FrayChartMark mark = { .value = fray_value_get_number (row, key, 0) };
    FrayTile tile;

    if (g_strcmp0 (name, fray_value_get_string (fray_value_at (cells, first), "cell")) != 0)
      first = row_index;
    if (mark.value <= 0 || !name || !fray_tile_parse (name, &tile))
      continue;
    mark.label = tile.y * FRAY_MAX_BOARD_SIDE + tile.x;
    mark.series = find_side (fray_value_get (entry, "sides"), fray_value_get (row, "side"));
    mark.tip = describe_cell (result, pack, cells, first, key);
    most = MAX (most, mark.value);
    g_array_append_val (chart->marks, mark);
  }
  return most;
}

static void
add_chart (GPtrArray *charts, FrayValue *result, FrayValue *pack, FrayValue *entry, guint figure)
{
  guint stage = (guint) fray_value_get_number (entry, "stage", 0);
  const char *encounter =
    fray_report_name_row (pack, "encounters", fray_value_get_string (entry, "encounter"));
  g_autofree char *id =
    stage > 0 ? g_strdup_printf ("%s_%u", figures[figure].id, stage) : g_strdup (figures[figure].id);
  g_autofree char *title = stage > 0 ? g_strdup_printf (_ ("%s: %s"), encounter, _ (figures[figure].title))
                                     : g_strdup (_ (figures[figure].title));
  FrayChart *chart =
    fray_charts_add (charts, fray_chart_new (FRAY_CHART_BOARD, g_intern_string (id), title, NULL, NULL));

  chart->unit = "";
  chart->board = fray_value_ref (fray_value_get (entry, "board"));
  FRAY_VALUE_EACH (side, fray_value_get (entry, "sides")) {
    FrayColor color = fray_team_color ((int) side_index);

    g_ptr_array_add (chart->series,
                     g_strdup (fray_report_name_side (result, pack, fray_value_string (side))));
    g_array_append_val (chart->colors, color);
  }

  g_autofree char *most = fray_report_mean (add_marks (chart, result, pack, entry, figures[figure].key));
  /* Translators: the first %s is such as “Falls on each cell”. */
  chart->x_title =
    g_strdup_printf (_ ("%s in an average battle, up to %s"), _ (figures[figure].meaning), most);
  chart->is_dull = chart->marks->len == 0;
}

void
fray_chart_boards (GPtrArray *charts, FrayValue *result, FrayValue *pack)
{
  FRAY_VALUE_EACH (entry, fray_value_get (result, "boards"))
    for (guint figure = 0; figure < G_N_ELEMENTS (figures); figure++)
      add_chart (charts, result, pack, entry, figure);
}

/* Drawing them */

void
fray_board_chart_draw_mark (cairo_t *cr, FrayBox box, guint series, FrayColor color)
{
  /* A circle, a diamond, a triangle and a pentagon, each of about the same area. */
  static const struct {
    int corners;
    double reach;
  } shapes[] = { { 24, 0.44 }, { 4, 0.55 }, { 3, 0.66 }, { 5, 0.5 } };
  int corners = shapes[series % G_N_ELEMENTS (shapes)].corners;
  double reach = shapes[series % G_N_ELEMENTS (shapes)].reach * box.width;

  cairo_new_path (cr);
  for (int i = 0; i < corners; i++)
    cairo_line_to (cr, box.x + box.width / 2 + reach * sin (2 * G_PI * i / corners),
                   box.y + box.height / 2 - reach * cos (2 * G_PI * i / corners));
  cairo_close_path (cr);
  fray_paint_color (cr, color);
  cairo_fill_preserve (cr);
  fray_paint_color (cr, (FrayColor){ 1, 1, 1, 0.9 });
  cairo_set_line_width (cr, MIN (box.width / 10, 1));
  cairo_stroke (cr);
}

static int
greatest_first (gconstpointer a, gconstpointer b)
{
  double first = (*(const FrayChartMark *const *) a)->value,
         second = (*(const FrayChartMark *const *) b)->value;

  return (first < second) - (first > second);
}

void
fray_board_chart_draw (FrayChart *chart, cairo_t *cr, const FrayPalette *palette, FrayBox plot)
{
  g_autoptr (FrayMap) map = fray_map_new (chart->board);
  FrayMapView view = fray_map_fit (map, plot, LARGEST_SIDE);
  FrayBox bounds = fray_map_get_bounds (map, view);
  g_autoptr (GPtrArray) marks = g_ptr_array_new ();

  fray_map_draw (cr, NULL, palette, map, view);
  /* A veil, and no group, since cairo 1.16 leaks a group that it writes as SVG. */
  fray_paint_color (cr, fray_color_fade (palette->paper, VEIL));
  cairo_rectangle (cr, bounds.x, bounds.y, bounds.width, bounds.height);
  cairo_fill (cr);

  /* So that a small mark is never hidden by a large one on its cell. */
  for (guint i = 0; i < chart->marks->len; i++)
    g_ptr_array_add (marks, &g_array_index (chart->marks, FrayChartMark, i));
  g_ptr_array_sort (marks, greatest_first);
  for (guint i = 0; i < marks->len; i++) {
    FrayChartMark *mark = marks->pdata[i];
    int cell =
      fray_map_cell (map, (int) mark->label % FRAY_MAX_BOARD_SIDE, (int) mark->label / FRAY_MAX_BOARD_SIDE);
    double radius =
      MAX (view.side / 2 * sqrt (mark->value / ((FrayChartMark *) marks->pdata[0])->value), LEAST_RADIUS);

    if (cell == FRAY_MAP_NO_CELL)
      continue;
    mark->box = fray_map_get_cell_box (map, view, cell);
    fray_board_chart_draw_mark (cr, fray_box_inset (mark->box, view.side / 2 - radius), mark->series,
                                g_array_index (chart->colors, FrayColor, mark->series));
  }
}
