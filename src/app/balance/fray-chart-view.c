/* A chart on a drawing area, with a caption for the mark that is pointed at. */
#include "app/balance/fray-chart-view.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-theme.h"
#include "app/widgets/fray-widgets.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

struct _FrayChartView {
  GtkBox parent_instance;
  FrayChart *chart;
  GtkWidget *area, *caption;
  int current; /* The mark that is pointed at, or -1. */
};

G_DEFINE_FINAL_TYPE (FrayChartView, fray_chart_view, GTK_TYPE_BOX)

static FrayChartMark *
mark_at (FrayChartView *self, int index)
{
  return index >= 0 && (guint) index < self->chart->marks->len
           ? &g_array_index (self->chart->marks, FrayChartMark, index)
           : NULL;
}

static int
find_mark (FrayChartView *self, double x, double y)
{
  for (int i = 0; mark_at (self, i); i++) {
    FrayBox box = mark_at (self, i)->box;
    if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
      return i;
  }
  return -1;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FrayChartView *self = data;
  const FrayPalette *palette = fray_theme_palette ();
  const FrayChartMark *mark = mark_at (self, self->current);

  fray_chart_draw (self->chart, cr, width, height, palette);
  if (mark)
    fray_paint_outline (cr, mark->box, 2,
                        fray_color_fade (palette->ink, fray_palette_strength (palette, 0.6)), 1.5);
}

static void
point_at (FrayChartView *self, int index)
{
  const FrayChartMark *mark = mark_at (self, index), *first = mark_at (self, 0);

  if (index == self->current)
    return;
  self->current = index;

  const char *hint = first && first->seed ? _ ("Click a bar to watch one of its battles") : "";
  if (first && first->encounter)
    hint = _ ("Click a point to see that fight in full");
  gtk_label_set_text (GTK_LABEL (self->caption), mark ? mark->tip : hint);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  mark ? mark->tip : "", -1);
  gtk_widget_set_cursor_from_name (self->area, mark && (mark->seed || mark->encounter) ? "pointer" : NULL);
  gtk_widget_queue_draw (self->area);
}

static gboolean
open_mark (FrayChartView *self, int index)
{
  const FrayChartMark *mark = mark_at (self, index);

  if (mark && mark->encounter)
    return gtk_widget_activate_action (GTK_WIDGET (self), "balance.simulate", "s", mark->encounter);
  return mark && mark->seed && gtk_widget_activate_action (GTK_WIDGET (self), "result.open", "s", mark->seed);
}

static void
on_motion (FrayChartView *self, double x, double y)
{
  point_at (self, find_mark (self, x, y));
}

static void
on_leave (FrayChartView *self)
{
  point_at (self, -1);
}

static void
on_focus (FrayChartView *self)
{
  point_at (self, MAX (self->current, 0));
}

static void
on_released (FrayChartView *self, int presses, double x, double y)
{
  open_mark (self, find_mark (self, x, y));
}

/* How many marks on an arrow key moves; 0 for any other key. */
static int
step_of_key (FrayChartView *self, guint key)
{
  int row = self->chart->kind == FRAY_CHART_MAP ? (int) self->chart->series->len : 1;

  switch (key) {
  case GDK_KEY_Left:
    return -1;
  case GDK_KEY_Right:
    return 1;
  case GDK_KEY_Up:
    return -row;
  case GDK_KEY_Down:
    return row;
  default:
    return 0;
  }
}

static gboolean
on_key (FrayChartView *self, guint key)
{
  int step = step_of_key (self, key);

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    return open_mark (self, self->current);
  if (mark_at (self, self->current + step))
    point_at (self, self->current + step);
  return step != 0;
}

static gboolean
on_tooltip (FrayChartView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const FrayChartMark *mark = mark_at (self, by_keyboard ? self->current : find_mark (self, x, y));

  gtk_tooltip_set_text (tooltip, mark ? mark->tip : NULL);
  return mark != NULL;
}

static void
on_file_chosen (GtkWidget *widget, GFile *file, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = file ? g_file_get_parse_name (file) : NULL;
  g_autoptr (GBytes) bytes = file ? fray_chart_export (FRAY_CHART_VIEW (widget)->chart, name, &error) : NULL;

  if (bytes)
    fray_file_replace (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error);
  if (error)
    fray_dialogs_error (widget, _ ("The Chart Was Not Saved"), error->message);
}

static void
on_export (FrayChartView *self)
{
  g_autofree char *name = g_strconcat (self->chart->id, ".svg", NULL);
  const char *pictures = _ ("SVG and PNG Pictures");

  fray_dialogs_save (GTK_WIDGET (self), _ ("Export the Chart"), name,
                     (FrayFileFilter[]){ { pictures, "*.svg *.png" }, { NULL } }, on_file_chosen, NULL);
}

static GtkEventController *
listen_to (FrayChartView *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_object (controller, signal, callback, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->area, controller);
  return controller;
}

GtkWidget *
fray_chart_view_new (FrayChart *chart)
{
  FrayChartView *self =
    g_object_new (FRAY_TYPE_CHART_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  g_autofree char *export_name = g_strdup_printf (_ ("Export “%s”"), chart->title);

  self->chart = chart;
  self->area =
    fray_box_add (self, g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", fray_chart_get_height (chart),
                                      "content-width", 240, "vexpand", TRUE, "focusable", TRUE, "has-tooltip",
                                      TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL));
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
  fray_widget_set_name (self->area, chart->title);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  GtkWidget *foot = fray_box_add (self, fray_row_box_new (6));
  self->caption = fray_box_add (foot, fray_label_new ("", "caption dim-label"));
  g_object_set (self->caption, "hexpand", TRUE, "margin-start", 14, "max-width-chars", 1, NULL);
  g_signal_connect_swapped (fray_box_add (foot, fray_icon_button_new ("document-save-symbolic", export_name)),
                            "clicked", G_CALLBACK (on_export), self);
  point_at (self, -1);

  g_signal_connect_object (
    listen_to (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion)), "leave",
    G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (
    listen_to (self, gtk_event_controller_focus_new (), "enter", G_CALLBACK (on_focus)), "leave",
    G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  listen_to (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  listen_to (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_tooltip), self);
  fray_theme_follow (self->area);
  return fray_widget_add_classes (GTK_WIDGET (self), "card");
}

static void
fray_chart_view_finalize (GObject *object)
{
  fray_chart_free (FRAY_CHART_VIEW (object)->chart);
  G_OBJECT_CLASS (fray_chart_view_parent_class)->finalize (object);
}

static void
fray_chart_view_class_init (FrayChartViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_chart_view_finalize;
}

static void
fray_chart_view_init (FrayChartView *self)
{
}
