#include "app/widgets/fray-curve-chart.h"

#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-theme.h"

#include <glib/gi18n.h>
#include <math.h>

#define HEIGHT 170
#define LEFT 46 /* The margins round the plot, which hold the scales. */
#define RIGHT 14
#define TOP 10
#define BOTTOM 22
#define REACH 10 /* How near a click must come to a point. */
#define USUAL_TOP 50

struct _FrayCurveChart {
  GtkDrawingArea parent_instance;
  const char *unit;
  GArray *line, *points;
  guint selected, marked;

  /* The scales stay as they are during a drag. */
  guint top;
  double lowest, highest;
  gboolean is_dragging, has_changed;
  double start_x, start_y; /* Of the point that is dragged. */
};

G_DEFINE_FINAL_TYPE (FrayCurveChart, fray_curve_chart, GTK_TYPE_DRAWING_AREA)

static guint edited_signal, selected_signal;

static FrayChartPoint *
point_at (FrayCurveChart *self, guint index)
{
  return &g_array_index (self->points, FrayChartPoint, index);
}

/* Scales. */

/* The least of 1, 2 or 5 times a power of ten that is at least @size. */
static double
round_step (double size)
{
  double power = pow (10, floor (log10 (size)));

  if (size <= power)
    return power;
  if (size <= 2 * power)
    return 2 * power;
  return size <= 5 * power ? 5 * power : 10 * power;
}

static void
fit_scales (FrayCurveChart *self)
{
  double lowest = 0, highest = 0;

  if (self->is_dragging)
    return;
  self->top = self->line->len > 1 ? self->line->len : USUAL_TOP;
  for (guint i = 0; i < self->line->len + self->points->len; i++) {
    gboolean is_point = i < self->points->len;
    double value =
      is_point ? point_at (self, i)->value : g_array_index (self->line, double, i - self->points->len);
    lowest = MIN (lowest, value);
    highest = MAX (highest, value);
  }
  if (highest == lowest)
    highest = 10;

  double step = round_step (CLAMP ((highest - lowest) / 4, 1e-6, 1e300));
  self->lowest = floor (lowest / step) * step;
  self->highest = (floor (highest / step) + 1) * step;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static FrayBox
get_plot (FrayCurveChart *self)
{
  return (FrayBox){ LEFT, TOP, MAX (gtk_widget_get_width (GTK_WIDGET (self)) - LEFT - RIGHT, 1),
                    HEIGHT - TOP - BOTTOM };
}

static double
x_of (FrayCurveChart *self, double level)
{
  return LEFT + get_plot (self).width * (level - 1) / (self->top - 1);
}

static double
y_of (FrayCurveChart *self, double value)
{
  return TOP + get_plot (self).height * (self->highest - value) / (self->highest - self->lowest);
}

static double
level_at (FrayCurveChart *self, double x)
{
  return round (1 + (x - LEFT) / get_plot (self).width * (self->top - 1));
}

/* By how much one key moves a point. Whole values stay whole. */
static double
get_step (FrayCurveChart *self)
{
  double step = round_step ((self->highest - self->lowest) / 200);

  for (guint i = 0; i < self->points->len; i++)
    if (point_at (self, i)->value != floor (point_at (self, i)->value))
      return step;
  return MAX (step, 1);
}

/* A fraction is divided out, so that 0.3 is not 0.30000000000000004. */
static double
snap (double value, double step)
{
  return step < 1 ? round (value / step) / round (1 / step) : round (value / step) * step;
}

static double
value_at (FrayCurveChart *self, double y)
{
  double value = self->highest - (y - TOP) / get_plot (self).height * (self->highest - self->lowest);
  return snap (MAX (value, self->lowest), get_step (self));
}

/* Drawing. */

static void
draw_scales (FrayCurveChart *self, cairo_t *cr, PangoLayout *layout, const FrayPalette *palette)
{
  FrayBox plot = get_plot (self);
  FrayTextStyle style = { 11, fray_color_fade (palette->ink, fray_palette_strength (palette, 0.7)),
                          .align = 1 };
  double step = round_step ((self->highest - self->lowest) / 5);
  guint level_step = (guint) round_step (MAX (self->top / 6.0, 1));
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = (int) ceil (self->lowest / step); i * step <= self->highest; i++) {
    g_autofree char *text = g_strconcat (fray_number_show (i * step, number), self->unit, NULL);
    double y = round (y_of (self, i * step));
    fray_paint_fill (cr, (FrayBox){ plot.x, y, plot.width, 1 }, 0,
                     fray_color_fade (palette->ink, fray_palette_strength (palette, 0.12)));
    fray_paint_text (cr, layout, text, (FrayBox){ 0, y - 8, LEFT - 8, 16 }, style);
  }
  style.align = 0.5;
  for (guint level = level_step > 1 ? 0 : 1; level <= self->top; level += level_step)
    fray_paint_text (cr, layout, fray_number_show (MAX (level, 1), number),
                     (FrayBox){ x_of (self, MAX (level, 1)) - 16, HEIGHT - BOTTOM + 5, 32, 16 }, style);
}

static void
draw_points (FrayCurveChart *self, cairo_t *cr, const FrayPalette *palette)
{
  for (guint i = 0; i < self->points->len; i++)
    cairo_line_to (cr, x_of (self, point_at (self, i)->level), y_of (self, point_at (self, i)->value));
  fray_paint_color (cr, palette->accent);
  cairo_set_line_width (cr, self->is_dragging ? 2 : 1);
  cairo_stroke (cr);

  /* In a table of many levels, large points would hide one another. */
  double radius = CLAMP (get_plot (self).width / MAX (self->points->len, 1) / 3, 1.5, 4.5);
  cairo_set_line_width (cr, 1.5);
  for (guint i = 0; i < self->points->len; i++) {
    gboolean is_selected = i == self->selected;
    cairo_arc (cr, x_of (self, point_at (self, i)->level), y_of (self, point_at (self, i)->value),
               is_selected ? 6 : radius, 0, 2 * G_PI);
    fray_paint_color (cr, is_selected ? palette->accent : palette->paper);
    cairo_fill_preserve (cr);
    fray_paint_color (cr, palette->accent);
    cairo_stroke (cr);
  }
}

static char *
describe_selected (FrayCurveChart *self)
{
  const FrayChartPoint *point = fray_curve_chart_get_selected (self);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (!point)
    return g_strdup ("");
  return g_strdup_printf (_ ("Level %u: %s%s"), point->level, fray_number_show (point->value, number),
                          self->unit);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FrayCurveChart *self = FRAY_CURVE_CHART (area);
  const FrayPalette *palette = fray_theme_palette ();
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  FrayBox plot = get_plot (self);

  draw_scales (self, cr, layout, palette);
  if (self->marked > 0 && self->marked <= self->top)
    fray_paint_fill (cr, (FrayBox){ round (x_of (self, self->marked)), TOP, 1, plot.height }, 0,
                     palette->gold);
  cairo_new_path (cr);
  for (guint i = 0; i < self->line->len; i++)
    cairo_line_to (cr, x_of (self, i + 1), y_of (self, g_array_index (self->line, double, i)));
  fray_paint_color (cr, fray_color_fade (palette->accent, self->is_dragging ? 0.25 : 1));
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  draw_points (self, cr, palette);
  if (self->is_dragging) {
    g_autofree char *text = describe_selected (self);
    fray_paint_text (cr, layout, text, (FrayBox){ LEFT + 8, TOP + 2, plot.width - 8, 18 },
                     (FrayTextStyle){ 12, palette->ink, TRUE });
  }
}

/* Editing. */

static void
show_change (FrayCurveChart *self)
{
  g_autofree char *text = describe_selected (self);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
select_point (FrayCurveChart *self, guint index)
{
  self->selected = index;
  show_change (self);
  g_signal_emit (self, selected_signal, 0);
}

static void
finish_edit (FrayCurveChart *self)
{
  self->has_changed = FALSE;
  fit_scales (self);
  show_change (self);
  g_signal_emit (self, edited_signal, 0);
}

/* A point stays between its neighbours. */
static void
move_selected (FrayCurveChart *self, double level, double value)
{
  FrayChartPoint *point = point_at (self, self->selected), before = *point;
  gboolean is_last = self->selected + 1 == self->points->len;

  if (self->selected > 0)
    point->level = (guint) CLAMP (level, point[-1].level + 1,
                                  is_last ? MAX (self->top, point->level) : point[1].level - 1);
  point->value = value;
  self->has_changed |= point->level != before.level || point->value != before.value;
}

/* Selects the point at @level, which is added if there is none. */
static void
add_point (FrayCurveChart *self, guint level, double value)
{
  guint index = 0;

  while (index < self->points->len && point_at (self, index)->level < level)
    index++;
  if (index == self->points->len || point_at (self, index)->level != level) {
    g_array_insert_vals (self->points, index, &(FrayChartPoint){ level, value }, 1);
    self->has_changed = TRUE;
  }
  self->selected = index;
}

/* Halfway to the next point, or after the last one at the chart's end. */
static void
add_after_selected (FrayCurveChart *self)
{
  FrayChartPoint from = *point_at (self, self->selected), to = { 2 * self->top - from.level, from.value };

  if (self->selected + 1 < self->points->len)
    to = *point_at (self, self->selected + 1);
  else if (from.level >= self->top && self->selected > 0)
    to = *point_at (self, self->selected - 1);
  add_point (self, MAX ((from.level + to.level) / 2, 1), snap ((from.value + to.value) / 2, get_step (self)));
}

/* A curve keeps its first point, and one more. */
static void
remove_selected (FrayCurveChart *self)
{
  if (self->selected == 0 || self->points->len <= 2)
    return;
  g_array_remove_index (self->points, self->selected--);
  self->has_changed = TRUE;
}

static int
find_near (FrayCurveChart *self, double x, double y)
{
  double nearest = REACH;
  int found = -1;

  for (guint i = 0; i < self->points->len; i++) {
    double distance =
      hypot (x - x_of (self, point_at (self, i)->level), y - y_of (self, point_at (self, i)->value));
    if (distance <= nearest) {
      nearest = distance;
      found = (int) i;
    }
  }
  return found;
}

static void
on_drag_begin (FrayCurveChart *self, double x, double y, GtkGesture *drag)
{
  int near = find_near (self, x, y);
  double level = level_at (self, x);
  gboolean is_primary =
    gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag)) == GDK_BUTTON_PRIMARY;

  if (self->points->len == 0 || (near < 0 && (!is_primary || level < 1 || level > self->top)))
    return;
  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  /* The focus may leave an entry, which then commits, and so sets the points. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (near >= 0)
    self->selected = MIN ((guint) near, self->points->len - 1);
  else
    add_point (self, (guint) level, value_at (self, y));
  if (!is_primary)
    remove_selected (self);
  self->is_dragging = is_primary;
  self->start_x = x_of (self, point_at (self, self->selected)->level);
  self->start_y = y_of (self, point_at (self, self->selected)->value);
  show_change (self);
}

static void
on_drag_update (FrayCurveChart *self, double across, double down)
{
  if (!self->is_dragging || (!self->has_changed && hypot (across, down) < 3))
    return;
  move_selected (self, level_at (self, self->start_x + across), value_at (self, self->start_y + down));
  show_change (self);
}

static void
on_drag_end (FrayCurveChart *self)
{
  self->is_dragging = FALSE;
  if (self->has_changed)
    finish_edit (self);
  select_point (self, self->selected);
}

static gboolean
on_key (FrayCurveChart *self, guint key, guint code, GdkModifierType state)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down) +
           10 * ((key == GDK_KEY_Page_Up) - (key == GDK_KEY_Page_Down));

  if (self->points->len == 0 || self->is_dragging || fray_control_is_held (state) || (state & GDK_ALT_MASK))
    return FALSE;

  FrayChartPoint point = *point_at (self, self->selected);
  if (across && !(state & GDK_SHIFT_MASK))
    self->selected = (guint) CLAMP ((int) self->selected + across, 0, (int) self->points->len - 1);
  else if (across)
    move_selected (self, (double) point.level + across, point.value);
  else if (up)
    move_selected (self, point.level, snap (point.value + up * get_step (self), 1e-9));
  else if (key == GDK_KEY_Insert || key == GDK_KEY_plus)
    add_after_selected (self);
  else if (key == GDK_KEY_Delete)
    remove_selected (self);
  else
    return FALSE;
  if (self->has_changed)
    finish_edit (self);
  select_point (self, self->selected);
  return TRUE;
}

void
fray_curve_chart_set_line (FrayCurveChart *self, GArray *line)
{
  g_array_append_vals (g_array_set_size (self->line, 0), line->data, line->len);
  fit_scales (self);
}

void
fray_curve_chart_set_points (FrayCurveChart *self, GArray *points)
{
  if (self->is_dragging)
    return;
  /* The last point is the likeliest to be moved first. */
  if (self->points->len == 0 || self->selected >= points->len)
    self->selected = MAX (points->len, 1) - 1;
  g_array_append_vals (g_array_set_size (self->points, 0), points->data, points->len);
  gtk_widget_set_focusable (GTK_WIDGET (self), points->len > 0);
  fit_scales (self);
  show_change (self);
}

const GArray *
fray_curve_chart_get_points (FrayCurveChart *self)
{
  return self->points;
}

const FrayChartPoint *
fray_curve_chart_get_selected (FrayCurveChart *self)
{
  return self->points->len > 0 ? point_at (self, self->selected) : NULL;
}

void
fray_curve_chart_mark_level (FrayCurveChart *self, guint level)
{
  self->marked = level;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
fray_curve_chart_new (const char *unit)
{
  FrayCurveChart *self =
    g_object_new (FRAY_TYPE_CURVE_CHART, "content-height", HEIGHT, "content-width", 160, NULL);

  self->unit = unit;
  return GTK_WIDGET (self);
}

static void
finalize (GObject *object)
{
  g_array_unref (FRAY_CURVE_CHART (object)->line);
  g_array_unref (FRAY_CURVE_CHART (object)->points);
  G_OBJECT_CLASS (fray_curve_chart_parent_class)->finalize (object);
}

static void
fray_curve_chart_class_init (FrayCurveChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "curve-chart");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  edited_signal =
    g_signal_new ("edited", FRAY_TYPE_CURVE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  selected_signal =
    g_signal_new ("selected", FRAY_TYPE_CURVE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_curve_chart_init (FrayCurveChart *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->line = g_array_new (FALSE, FALSE, sizeof (double));
  self->points = g_array_new (FALSE, FALSE, sizeof (FrayChartPoint));
  fit_scales (self);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  fray_theme_follow (GTK_WIDGET (self));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
