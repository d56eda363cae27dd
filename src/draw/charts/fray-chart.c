/* Draws a chart of columns, rows, a curve or a heat map, and exports it as SVG or PNG. */
#include "draw/charts/fray-chart.h"

#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "base/fray-language.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define TEXT_SIZE 12
#define LINE 20.0
#define MARGIN 14.0
#define EXPORT_WIDTH 900

#define EACH_MARK(mark, chart)                                                                               \
  for (FrayChartMark * (mark) = (FrayChartMark *) (chart)->marks->data;                                      \
       (mark) && (mark) < (FrayChartMark *) (chart)->marks->data + (chart)->marks->len; (mark)++)

typedef struct {
  double from, to, step;
} Scale;

typedef struct {
  FrayChart *chart;
  cairo_t *cr;
  PangoLayout *layout;
  const FrayPalette *palette;
  FrayBox plot;
} Canvas;

static void
clear_mark (gpointer mark)
{
  g_free (((FrayChartMark *) mark)->tip);
  g_free (((FrayChartMark *) mark)->seed);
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
  g_free (chart);
}

int
fray_chart_get_height (const FrayChart *chart)
{
  if (chart->kind == FRAY_CHART_ROWS)
    return 104 + 24 * (int) chart->labels->len;
  if (chart->kind == FRAY_CHART_MAP)
    return CLAMP (130 + 28 * (int) chart->labels->len, 260, 900);
  return chart->kind == FRAY_CHART_CURVE ? 340 : 260;
}

/* From Okabe and Ito's set. */
static FrayColor
series_color (const Canvas *canvas, guint index)
{
  static const guint32 colors[2][FRAY_CHART_MOST_SERIES] = { { 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7 },
                                                             { 0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7 } };
  return fray_color_from_hex (colors[!!canvas->palette->dark][index % FRAY_CHART_MOST_SERIES]);
}

/* Orange through pale, at even odds, to blue. */
static FrayColor
heat_color (double percent)
{
  return fray_color_mix (fray_color_from_hex (0xf2f0eb),
                         fray_color_from_hex (percent < 50 ? 0xb35806 : 0x2166ac), fabs (percent - 50) / 50);
}

static FrayTextStyle
style_of (const Canvas *canvas, double align)
{
  return (FrayTextStyle){
    TEXT_SIZE, fray_color_fade (canvas->palette->ink, fray_palette_strength (canvas->palette, 0.8)), FALSE,
    align
  };
}

static void
write_text (const Canvas *canvas, const char *text, FrayBox box, double align)
{
  fray_paint_text (canvas->cr, canvas->layout, text, box, style_of (canvas, align));
}

static double
widest (const Canvas *canvas, const GPtrArray *texts)
{
  double width = 0;
  for (guint i = 0; i < texts->len; i++)
    width =
      MAX (width, fray_paint_measure (canvas->layout, texts->pdata[i], style_of (canvas, 0), 400, LINE));
  return width;
}

static void
draw_line (const Canvas *canvas, double x0, double y0, double x1, double y1, double strength)
{
  fray_paint_color (
    canvas->cr, fray_color_fade (canvas->palette->ink, fray_palette_strength (canvas->palette, strength)));
  cairo_set_line_width (canvas->cr, 1);
  cairo_move_to (canvas->cr, floor (x0) + 0.5, floor (y0) + 0.5);
  cairo_line_to (canvas->cr, floor (x1) + 0.5, floor (y1) + 0.5);
  cairo_stroke (canvas->cr);
}

static void
fill (const Canvas *canvas, FrayBox box, FrayColor color)
{
  fray_paint_color (canvas->cr, color);
  cairo_rectangle (canvas->cr, box.x, box.y, box.width, box.height);
  cairo_fill (canvas->cr);
}

/* Each series has a pattern of its own, so that they differ by more than colour. */
static void
fill_series (const Canvas *canvas, FrayBox box, guint index)
{
  cairo_t *cr = canvas->cr;
  enum { PLAIN, SLANTED, HOLLOW, STRIPED } kind = index % FRAY_CHART_MOST_SERIES;

  fill (canvas, box, series_color (canvas, index));
  if (kind == HOLLOW && MIN (box.width, box.height) > 3)
    fill (canvas, fray_box_inset (box, MIN (box.width, box.height) > 7 ? 2 : 1), canvas->palette->paper);
  if (kind == PLAIN || kind == HOLLOW)
    return;
  double slant = kind == SLANTED ? box.width : 0;

  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  for (int down = 2; down < box.height + slant; down += kind == SLANTED ? 6 : 4) {
    cairo_move_to (cr, box.x, floor (box.y) + down + 0.5);
    cairo_rel_line_to (cr, box.width, -slant);
  }
  fray_paint_color (cr, kind == SLANTED ? (FrayColor){ 0, 0, 0, 0.7 } : canvas->palette->paper);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static double
share_of (Scale scale, double value)
{
  return (value - scale.from) / (scale.to - scale.from);
}

static double
x_of (const Canvas *canvas, Scale scale, double value)
{
  return canvas->plot.x + canvas->plot.width * share_of (scale, value);
}

static double
y_of (const Canvas *canvas, Scale scale, double value)
{
  return canvas->plot.y + canvas->plot.height * (1 - share_of (scale, value));
}

/* The scale always includes 0, so that lengths can be compared. */
static Scale
scale_values (const FrayChart *chart)
{
  double least = 0;
  double most = isnan (chart->goal) ? 0 : chart->goal;

  EACH_MARK (mark, chart) {
    least = MIN (least, MIN (mark->value, mark->low));
    most = MAX (most, MAX (mark->value, mark->high));
  }
  most = most > least ? most : 1;
  double step = fray_round_step (MAX (most - least, 1e-6) / 6);
  return (Scale){ floor (least / step) * step, MIN (ceil (most / step) * step, G_MAXDOUBLE), step };
}

static void
draw_line_at (const Canvas *canvas, Scale scale, double value, gboolean upright, double strength)
{
  FrayBox plot = canvas->plot;
  double x = x_of (canvas, scale, value);
  double y = y_of (canvas, scale, value);

  if (upright)
    draw_line (canvas, plot.x, y, plot.x + plot.width, y, strength);
  else
    draw_line (canvas, x, plot.y, x, plot.y + plot.height, strength);
}

static void
draw_axis (const Canvas *canvas, Scale scale, gboolean upright, const char *unit)
{
  for (gint64 i = (gint64) ceil (scale.from / scale.step - 1e-6); (double) i <= scale.to / scale.step + 1e-6;
       i++) {
    double value = fray_tidy_number ((double) i * scale.step);
    g_autofree char *text = g_strdup_printf ("%.10g%s", value, unit);
    draw_line_at (canvas, scale, value, upright, i == 0 ? 0.5 : 0.12);
    if (upright)
      write_text (canvas, text,
                  (FrayBox){ 0, y_of (canvas, scale, value) - LINE / 2, canvas->plot.x - 6, LINE }, 1);
    else
      write_text (
        canvas, text,
        (FrayBox){ x_of (canvas, scale, value) - 50, canvas->plot.y + canvas->plot.height, 100, LINE }, 0.5);
  }
}

static void
draw_goal (const Canvas *canvas, Scale scale, gboolean upright)
{
  if (isnan (canvas->chart->goal))
    return;
  cairo_set_dash (canvas->cr, (double[]){ 5, 4 }, 2, 0);
  draw_line_at (canvas, scale, canvas->chart->goal, upright, 0.8);
  cairo_set_dash (canvas->cr, NULL, 0, 0);
}

/* Writes @labels under equal slots, skipping some where they would overlap. Returns a slot's width. */
static double
label_below (const Canvas *canvas, const GPtrArray *labels)
{
  double slot = canvas->plot.width / MAX (labels->len, 1);
  guint every = (guint) ceil ((MIN (widest (canvas, labels), 36) + 4) / slot);

  for (guint i = 0; i < labels->len; i += every)
    write_text (canvas, labels->pdata[i],
                (FrayBox){ canvas->plot.x + slot * (i + 0.5 - every / 2.0) + 1,
                           canvas->plot.y + canvas->plot.height, slot * every - 2, LINE },
                0.5);
  return slot;
}

static double
label_beside (const Canvas *canvas, double left)
{
  const GPtrArray *labels = canvas->chart->labels;
  double slot = canvas->plot.height / MAX (labels->len, 1);

  for (guint i = 0; i < labels->len; i += (guint) ceil (14 / slot))
    write_text (canvas, labels->pdata[i],
                (FrayBox){ left, canvas->plot.y + slot * i, canvas->plot.x - left - 6, slot }, 1);
  return slot;
}

static void
draw_columns (const Canvas *canvas)
{
  FrayChart *chart = canvas->chart;
  FrayBox plot = canvas->plot;
  Scale scale = scale_values (chart);

  draw_axis (canvas, scale, TRUE, chart->unit);
  double slot = label_below (canvas, chart->labels);
  double width = slot * 0.86 / MAX (chart->series->len, 1);
  EACH_MARK (mark, chart) {
    double x = plot.x + slot * (mark->label + 0.07) + width * mark->series;
    /* Even the rarest outcome gets a visible bar. */
    double height = mark->value > 0 ? MAX (plot.height * share_of (scale, mark->value), 1.5) : 0;
    /* The gaps between bars answer to the pointer too. */
    double reach = slot / MAX (chart->series->len, 1);
    mark->box = (FrayBox){ plot.x + slot * mark->label + reach * mark->series, plot.y, reach, plot.height };
    fill_series (canvas, (FrayBox){ x, plot.y + plot.height - height, MAX (width - 1, 1), height },
                 mark->series);
  }
}

static void
draw_rows (const Canvas *canvas, double left)
{
  FrayChart *chart = canvas->chart;
  Scale scale = scale_values (chart);
  double slot = label_beside (canvas, left);
  double zero = x_of (canvas, scale, 0);

  draw_axis (canvas, scale, FALSE, chart->unit);
  EACH_MARK (mark, chart) {
    double y = canvas->plot.y + slot * (mark->label + 0.5);
    double end = x_of (canvas, scale, mark->value);
    double half = MIN (slot * 0.35, 14);
    double low = x_of (canvas, scale, mark->low);
    double high = x_of (canvas, scale, mark->high);
    mark->box = (FrayBox){ canvas->plot.x, y - slot / 2, canvas->plot.width, slot };
    fill_series (canvas, (FrayBox){ MIN (zero, end), y - half, fabs (end - zero), 2 * half }, mark->series);
    if (high <= low)
      continue;
    draw_line (canvas, low, y, high, y, 1);
    draw_line (canvas, low, y - 4, low, y + 4, 1);
    draw_line (canvas, high, y - 4, high, y + 4, 1);
  }
  draw_goal (canvas, scale, FALSE);
}

static void
draw_curve (const Canvas *canvas)
{
  FrayChart *chart = canvas->chart;
  FrayChartMark *marks = (FrayChartMark *) chart->marks->data;
  guint count = chart->marks->len;
  cairo_t *cr = canvas->cr;
  Scale up = scale_values (chart);
  Scale along = { marks[0].x, marks[count - 1].x };

  along.step = fray_round_step ((along.to - along.from) / CLAMP (canvas->plot.width / 70, 2, 12));
  draw_axis (canvas, up, TRUE, chart->unit);
  draw_axis (canvas, along, FALSE, "");
  draw_goal (canvas, up, TRUE);
  /* The interval's band: out along its top, and back along its bottom. */
  for (guint i = 0; i < count; i++)
    cairo_line_to (cr, x_of (canvas, along, marks[i].x), y_of (canvas, up, marks[i].high));
  for (guint i = count; i > 0; i--)
    cairo_line_to (cr, x_of (canvas, along, marks[i - 1].x), y_of (canvas, up, marks[i - 1].low));
  fray_paint_color (cr, fray_color_fade (series_color (canvas, 0), 0.25));
  cairo_fill (cr);
  for (guint i = 0; i < count; i++)
    cairo_line_to (cr, x_of (canvas, along, marks[i].x), y_of (canvas, up, marks[i].value));
  fray_paint_color (cr, series_color (canvas, 0));
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  for (guint i = 0; i < count; i++) {
    /* A mark answers to the pointer halfway to each neighbour. */
    const FrayChartMark *previous = &marks[i > 0 ? i - 1 : i];
    const FrayChartMark *next = &marks[MIN (i + 1, count - 1)];
    double from = x_of (canvas, along, (marks[i].x + previous->x) / 2);
    double to = x_of (canvas, along, (marks[i].x + next->x) / 2);

    marks[i].box = (FrayBox){ from, canvas->plot.y, to - from, canvas->plot.height };
    cairo_arc (cr, x_of (canvas, along, marks[i].x), y_of (canvas, up, marks[i].value), 3, 0, 2 * G_PI);
    cairo_fill (cr);
  }
}

static void
draw_map (const Canvas *canvas, double left)
{
  double width = label_below (canvas, canvas->chart->series);
  double height = label_beside (canvas, left);

  EACH_MARK (mark, canvas->chart) {
    g_autofree char *text = g_strdup_printf ("%.0f", mark->value);
    FrayTextStyle style = { TEXT_SIZE,
                            fray_color_from_hex (fabs (mark->value - 50) > 42 ? 0xffffff : 0x000000), FALSE,
                            0.5 };
    mark->box = (FrayBox){ canvas->plot.x + width * mark->series, canvas->plot.y + height * mark->label,
                           width, height };
    fill (canvas, fray_box_inset (mark->box, MIN (width, height) > 8 ? 0.5 : 0), heat_color (mark->value));
    if (width >= 26 && height >= 15)
      fray_paint_text (canvas->cr, canvas->layout, text, mark->box, style);
  }
}

/* From the right of @line. Returns the width it takes. */
static double
draw_legend (const Canvas *canvas, FrayBox line)
{
  const FrayChart *chart = canvas->chart;
  gboolean map = chart->kind == FRAY_CHART_MAP, curve = chart->kind == FRAY_CHART_CURVE;
  guint count = map ? 5 : chart->series->len;
  double x = line.x + line.width;

  for (guint i = count; i-- > 0;) {
    g_autofree char *text = map ? g_strdup_printf ("%u%%", i * 25) : g_strdup (chart->series->pdata[i]);
    x -= fray_paint_text (canvas->cr, canvas->layout, text,
                          (FrayBox){ x - line.width * 0.6 / count, line.y, line.width * 0.6 / count, LINE },
                          style_of (canvas, 1)) +
         24;
    FrayBox swatch = { x + 10, line.y + 5, 10, 10 };
    if (map)
      fill (canvas, swatch, heat_color (i * 25));
    else if (curve)
      fill (canvas, swatch, fray_color_fade (series_color (canvas, 0), i == 0 ? 1 : 0.25));
    else
      fill_series (canvas, swatch, i);
  }
  return line.x + line.width - x;
}

void
fray_chart_draw (FrayChart *chart, cairo_t *cr, double width, double height, const FrayPalette *palette)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  PangoFontDescription *font = pango_font_description_from_string ("Sans");
  pango_context_set_font_description (pango_layout_get_context (layout), font);
  pango_context_set_language (pango_layout_get_context (layout),
                              pango_language_from_string (fray_language_tag ()));
  pango_font_description_free (font);

  Canvas canvas = { chart, cr, layout, palette };
  FrayBox head = { MARGIN, MARGIN - 4, width - 2 * MARGIN, LINE };
  gboolean named_rows = chart->kind == FRAY_CHART_ROWS || chart->kind == FRAY_CHART_MAP;
  double left = MARGIN + (chart->y_title ? LINE : 0);
  double top = MARGIN + LINE + 12;
  double x = left + (named_rows ? MIN (widest (&canvas, chart->labels) + 10, width * 0.45) : 40);

  canvas.plot = (FrayBox){ x, top, MAX (width - x - MARGIN - 10, 1), MAX (height - top - 2 * LINE - 8, 1) };
  head.width -= draw_legend (&canvas, head);
  fray_paint_text (cr, layout, chart->title, head, (FrayTextStyle){ 14, canvas.palette->ink, TRUE });
  write_text (&canvas, chart->x_title, (FrayBox){ x, height - LINE - 8, canvas.plot.width, LINE }, 0.5);
  if (chart->y_title) {
    cairo_save (cr);
    cairo_rotate (cr, -G_PI / 2);
    pango_cairo_update_layout (cr, layout);
    write_text (&canvas, chart->y_title,
                (FrayBox){ -top - canvas.plot.height, MARGIN - 4, canvas.plot.height, LINE }, 0.5);
    cairo_restore (cr);
    pango_cairo_update_layout (cr, layout);
  }
  if (chart->kind == FRAY_CHART_COLUMNS)
    draw_columns (&canvas);
  else if (chart->kind == FRAY_CHART_ROWS)
    draw_rows (&canvas, left);
  else if (chart->kind == FRAY_CHART_CURVE)
    draw_curve (&canvas);
  else
    draw_map (&canvas, left);
}

GBytes *
fray_chart_export (FrayChart *chart, const char *name, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  gboolean png = g_str_has_suffix (lower, ".png");
  int height = fray_chart_get_height (chart) + 60;
  int zoom = png ? 2 : 1;

  if (!png && !g_str_has_suffix (lower, ".svg")) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s: a chart’s file ends in .svg or .png"), name);
    return NULL;
  }
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface =
    png ? cairo_image_surface_create (CAIRO_FORMAT_RGB24, EXPORT_WIDTH * zoom, height * zoom)
        : cairo_svg_surface_create_for_stream (fray_paint_collect, bytes, EXPORT_WIDTH, height);
  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, zoom, zoom);
  fray_paint_color (cr, fray_palette_get (FALSE)->paper);
  cairo_paint (cr);
  fray_chart_draw (chart, cr, EXPORT_WIDTH, height, fray_palette_get (FALSE));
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
