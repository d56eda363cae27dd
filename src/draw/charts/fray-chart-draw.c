/* Draws a chart of columns, rows, a curve, steps, a heat map or a board. */
#include "draw/charts/fray-chart.h"

#include "balance/fray-lab.h"
#include "base/fray-language.h"
#include "draw/charts/fray-board-charts.h"

#include <math.h>

#define TEXT_SIZE 12
#define LINE 20.0
#define MARGIN 14.0
#define LONGEST_SLANTED 110.0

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
  double texts_width;    /* Of the marks' texts, to the right of the plot. */
  double slanted_height; /* Of the labels below the plot, if they are slanted; otherwise 0. */
} Canvas;

/* From Okabe and Ito's set. */
static FrayColor
series_color (const Canvas *canvas, guint index)
{
  static const guint32 colors[2][FRAY_CHART_MOST_SERIES] = { { 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7 },
                                                             { 0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7 } };

  if (index < canvas->chart->colors->len)
    return fray_color_mix (g_array_index (canvas->chart->colors, FrayColor, index), canvas->palette->ink,
                           canvas->palette->high_contrast ? 0.3 : 0);
  return fray_color_from_hex (colors[!!canvas->palette->dark][index % FRAY_CHART_MOST_SERIES]);
}

static gboolean
shows_shares (const FrayChart *chart)
{
  return g_str_equal (chart->unit, "%");
}

/* What a map's colours stand for: all shares, or else from the least of its values to the most. */
static Scale
scale_heat (const FrayChart *chart)
{
  Scale scale = { INFINITY, -INFINITY };

  if (shows_shares (chart) || chart->marks->len == 0)
    return (Scale){ 0, 100 };
  EACH_MARK (mark, chart) {
    scale.from = MIN (scale.from, mark->value);
    scale.to = MAX (scale.to, mark->value);
  }
  if (scale.to == scale.from)
    scale.to = scale.from + MAX (fabs (scale.from), 1);
  return scale;
}

/* Shares go from orange through pale, at even odds, to blue; other numbers from pale to blue. @heat is from 0
 * to 1. Gives in @is_dark whether text on it must be white. */
static FrayColor
heat_color (const FrayChart *chart, double heat, gboolean *is_dark)
{
  double strength = shows_shares (chart) ? fabs (2 * heat - 1) : heat;
  guint32 end = shows_shares (chart) && heat < 0.5 ? 0xb35806 : 0x2166ac;

  *is_dark = strength > 0.84;
  return fray_color_mix (fray_color_from_hex (0xf2f0eb), fray_color_from_hex (end), strength);
}

/* With about three digits. */
static char *
show_briefly (const FrayChart *chart, double value)
{
  gboolean needs_no_decimals = shows_shares (chart) || (fabs (value) >= 100 && fabs (value) < 1e6);
  return g_strdup_printf (needs_no_decimals ? "%.0f" : "%.3g", value);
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

  /* A level bar has a label of its own. */
  if (canvas->chart->kind == FRAY_CHART_ROWS && canvas->chart->colors->len > 0)
    kind = PLAIN;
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
    if (mark->wanted_to > mark->wanted_from)
      most = MAX (most, mark->wanted_to);
  }
  if (chart->kind == FRAY_CHART_STEPS && shows_shares (chart))
    most = 100;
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
  gboolean is_crowded = !upright && canvas->plot.width * scale.step / (scale.to - scale.from) < 38;

  for (gint64 i = (gint64) ceil (scale.from / scale.step - 1e-6); (double) i <= scale.to / scale.step + 1e-6;
       i++) {
    double value = fray_tidy_number ((double) i * scale.step);
    g_autofree char *text = g_strdup_printf ("%.10g%s", value, unit);
    draw_line_at (canvas, scale, value, upright, i == 0 ? 0.5 : 0.12);
    if (upright)
      write_text (canvas, text,
                  (FrayBox){ 0, y_of (canvas, scale, value) - LINE / 2, canvas->plot.x - 6, LINE }, 1);
    else if (!is_crowded || i % 2 == 0)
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

/* Writes @text rising to the right, so that it ends below the plot at @x. */
static void
write_slanted (const Canvas *canvas, const char *text, double x)
{
  double length = MIN (LONGEST_SLANTED, x * G_SQRT2);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, x, canvas->plot.y + canvas->plot.height + 6);
  cairo_rotate (canvas->cr, -G_PI / 4);
  pango_cairo_update_layout (canvas->cr, canvas->layout);
  write_text (canvas, text, (FrayBox){ -length, -LINE / 2, length, LINE }, 1);
  cairo_restore (canvas->cr);
  pango_cairo_update_layout (canvas->cr, canvas->layout);
}

/* Names that do not fit side by side are slanted, which takes this much height. */
static double
measure_slanted (const Canvas *canvas, double width)
{
  const FrayChart *chart = canvas->chart;
  const GPtrArray *names = chart->kind == FRAY_CHART_MAP ? chart->series : chart->labels;

  if (chart->kind != FRAY_CHART_MAP && chart->kind != FRAY_CHART_STEPS)
    return 0;
  double longest = widest (canvas, names);
  if (longest <= 36 || MIN (longest + 4, LONGEST_SLANTED) * names->len <= width)
    return 0;
  return MIN (longest, LONGEST_SLANTED) / G_SQRT2 + 10;
}

/* Writes @labels under equal slots, skipping some where they would overlap. Returns a slot's width. */
static double
label_below (const Canvas *canvas, const GPtrArray *labels)
{
  double slot = canvas->plot.width / MAX (labels->len, 1);
  guint every = (guint) ceil ((MIN (widest (canvas, labels), 36) + 4) / slot);

  if (canvas->slanted_height > 0) {
    for (guint i = 0; i < labels->len; i += (guint) ceil (LINE / slot))
      write_slanted (canvas, labels->pdata[i], canvas->plot.x + slot * (i + 0.5));
    return slot;
  }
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
shade_wanted (const Canvas *canvas, FrayBox box)
{
  fill (canvas, box, fray_color_fade (canvas->palette->good, 0.22));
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
    if (mark->wanted_to > mark->wanted_from) {
      double from = x_of (canvas, scale, MAX (mark->wanted_from, scale.from));
      shade_wanted (canvas,
                    (FrayBox){ from, mark->box.y, x_of (canvas, scale, mark->wanted_to) - from, slot });
      half /= 2;
    }
    fill_series (canvas, (FrayBox){ MIN (zero, end), y - half, fabs (end - zero), 2 * half }, mark->series);
    if (mark->text)
      write_text (canvas, mark->text,
                  (FrayBox){ canvas->plot.x + canvas->plot.width, mark->box.y, canvas->texts_width, slot },
                  1);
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
  Scale along = { chart->x_from, chart->x_to };

  if (along.to <= along.from && count > 0)
    along = (Scale){ marks[0].x, marks[count - 1].x };
  if (along.to <= along.from)
    along.to = along.from + MAX (fabs (along.from), 1);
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

/* Whether the line rises from @mark more than it falls, so that a text above it would be crossed out. */
static gboolean
is_dip (const FrayChart *chart, const FrayChartMark *mark)
{
  const FrayChartMark *first = (const FrayChartMark *) chart->marks->data,
                      *last = first + chart->marks->len - 1;
  return mark[mark > first ? -1 : 0].value + mark[mark < last ? 1 : 0].value > 2 * mark->value;
}

/* A point whose bounds are broken is a cross, so that it differs by more than colour. */
static void
draw_step (const Canvas *canvas, const FrayChartMark *mark, Scale scale)
{
  cairo_t *cr = canvas->cr;
  double x = mark->box.x + mark->box.width / 2, y = y_of (canvas, scale, mark->value);
  gboolean has_bounds = mark->wanted_to > mark->wanted_from;
  FrayColor color = mark->is_broken ? canvas->palette->bad : series_color (canvas, mark->series);

  if (has_bounds) {
    double top = y_of (canvas, scale, mark->wanted_to), half = MIN (mark->box.width * 0.4, 28);
    shade_wanted (canvas, (FrayBox){ x - half, top, 2 * half,
                                     y_of (canvas, scale, MAX (mark->wanted_from, scale.from)) - top });
  }
  draw_line (canvas, x - 0.5, y_of (canvas, scale, mark->low), x - 0.5, y_of (canvas, scale, mark->high), 1);
  fray_paint_color (cr, fray_color_fade (color, mark->is_faint ? 0.35 : 1));
  if (mark->is_broken) {
    for (int slant = -6; slant <= 6; slant += 12) {
      cairo_move_to (cr, x - 6, y - slant);
      cairo_line_to (cr, x + 6, y + slant);
    }
    cairo_set_line_width (cr, 3);
    cairo_stroke (cr);
  } else {
    cairo_arc (cr, x, y, CLAMP (mark->box.width / 3, 1.5, 5), 0, 2 * G_PI);
    cairo_fill (cr);
  }
  if (mark->text && mark->box.width >= 44) {
    double above = y_of (canvas, scale, mark->high) - LINE - 2, below = y_of (canvas, scale, mark->low) + 2;
    gboolean goes_below = is_dip (canvas->chart, mark) && below + LINE < canvas->plot.y + canvas->plot.height;
    write_text (canvas, mark->text, (FrayBox){ x - 30, goes_below ? below : above, 60, LINE }, 0.5);
  }
  cairo_new_path (cr);
}

static void
draw_steps (const Canvas *canvas)
{
  FrayChart *chart = canvas->chart;
  Scale scale = scale_values (chart);

  draw_axis (canvas, scale, TRUE, chart->unit);
  double slot = label_below (canvas, chart->labels);
  cairo_new_path (canvas->cr);
  EACH_MARK (mark, chart) {
    mark->box = (FrayBox){ canvas->plot.x + slot * mark->label, canvas->plot.y, slot, canvas->plot.height };
    /* Only the first series is joined up. */
    if (mark->series == 0)
      cairo_line_to (canvas->cr, mark->box.x + slot / 2, y_of (canvas, scale, mark->value));
  }
  fray_paint_color (canvas->cr, fray_color_fade (series_color (canvas, 0), 0.6));
  cairo_set_line_width (canvas->cr, 2);
  cairo_stroke (canvas->cr);
  EACH_MARK (mark, chart)
    draw_step (canvas, mark, scale);
}

static void
draw_map (const Canvas *canvas, double left)
{
  FrayChart *chart = canvas->chart;
  double width = label_below (canvas, chart->series);
  double height = label_beside (canvas, left);
  Scale scale = scale_heat (chart);

  EACH_MARK (mark, chart) {
    g_autofree char *text = show_briefly (chart, mark->value);
    gboolean is_dark = FALSE;
    FrayColor color = heat_color (chart, share_of (scale, mark->value), &is_dark);
    FrayTextStyle style = { TEXT_SIZE, fray_color_from_hex (is_dark ? 0xffffff : 0x000000), FALSE, 0.5 };
    mark->box = (FrayBox){ canvas->plot.x + width * mark->series, canvas->plot.y + height * mark->label,
                           width, height };
    fill (canvas, fray_box_inset (mark->box, MIN (width, height) > 8 ? 0.5 : 0), color);
    if (width >= (shows_shares (chart) ? 26 : 36) && height >= 15)
      fray_paint_text (canvas->cr, canvas->layout, text, mark->box, style);
  }
}

static char *
label_heat (const FrayChart *chart, double heat)
{
  Scale scale = scale_heat (chart);
  g_autofree char *number = show_briefly (chart, scale.from + heat * (scale.to - scale.from));

  return g_strconcat (number, chart->unit, NULL);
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
    g_autofree char *text = map ? label_heat (chart, i / 4.0) : g_strdup (chart->series->pdata[i]);
    x -= fray_paint_text (canvas->cr, canvas->layout, text,
                          (FrayBox){ x - line.width * 0.6 / count, line.y, line.width * 0.6 / count, LINE },
                          style_of (canvas, 1)) +
         24;
    FrayBox swatch = { x + 10, line.y + 5, 10, 10 };
    gboolean is_dark = FALSE;
    if (map)
      fill (canvas, swatch, heat_color (chart, i / 4.0, &is_dark));
    else if (chart->kind == FRAY_CHART_STEPS)
      fill (canvas, swatch, series_color (canvas, i));
    else if (chart->kind == FRAY_CHART_BOARD)
      fray_board_chart_draw_mark (canvas->cr, fray_box_inset (swatch, -2), i, series_color (canvas, i));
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

  EACH_MARK (mark, chart)
    if (mark->text && chart->kind == FRAY_CHART_ROWS)
      canvas.texts_width = MAX (
        canvas.texts_width, 10 + fray_paint_measure (layout, mark->text, style_of (&canvas, 0), 100, LINE));
  double plot_width = MAX (width - x - MARGIN - MAX (canvas.texts_width, 10), 1);
  canvas.slanted_height = measure_slanted (&canvas, plot_width);
  canvas.plot =
    (FrayBox){ x, top, plot_width, MAX (height - top - MAX (canvas.slanted_height, LINE) - LINE - 8, 1) };
  head.width -= draw_legend (&canvas, head);
  fray_paint_text (cr, layout, chart->title, head, (FrayTextStyle){ 14, canvas.palette->ink, TRUE });
  FrayBox foot = { x, height - LINE - 8, plot_width, LINE };
  if (fray_paint_measure (layout, chart->x_title, style_of (&canvas, 0), width, LINE) > plot_width ||
      chart->kind == FRAY_CHART_BOARD)
    foot = (FrayBox){ MARGIN, foot.y, width - 2 * MARGIN, LINE };
  write_text (&canvas, chart->x_title, foot, 0.5);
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
  else if (chart->kind == FRAY_CHART_STEPS)
    draw_steps (&canvas);
  else if (chart->kind == FRAY_CHART_BOARD)
    fray_board_chart_draw (chart, cr, palette,
                           (FrayBox){ MARGIN, top - 6, width - 2 * MARGIN, canvas.plot.height + LINE });
  else
    draw_map (&canvas, left);
}
