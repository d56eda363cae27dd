/* Scrolling and keys for the log and the diagram. */
#include "app/viewer/fray-row-view.h"

#include "debug/fray-why.h"

#include <math.h>

#define LARGE_SCALE 1.3
#define TAIL 10 /* Room below the last row. */

typedef struct {
  gboolean is_large;
} FrayRowViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FrayRowView, fray_row_view, FRAY_TYPE_SCROLLING_CANVAS)

static FrayRowShape
get_shape (FrayRowView *self)
{
  if (!fray_canvas_get_timeline (FRAY_CANVAS (self)))
    return (FrayRowShape){ 0, FRAY_NO_INDEX, 1, 0 };
  return FRAY_ROW_VIEW_GET_CLASS (self)->get_shape (self);
}

/* The same, without the rows that a presentation or an open question hides. */
static FrayRowShape
get_shown_shape (FrayRowView *self)
{
  FrayRowShape shape = get_shape (self);

  if (shape.count > 0 && fray_cursor_hides_future (fray_canvas_get_cursor (FRAY_CANVAS (self))))
    shape.count = shape.current == FRAY_NO_INDEX ? 0 : shape.current + 1;
  return shape;
}

double
fray_row_view_get_scale (FrayRowView *self)
{
  const FrayRowViewPrivate *priv = fray_row_view_get_instance_private (self);
  FrayCursor *cursor = fray_canvas_get_cursor (FRAY_CANVAS (self));
  gboolean is_large = priv->is_large && !fray_cursor_get_presenting (cursor);

  return fray_cursor_get_text_scale (cursor) * (is_large ? LARGE_SCALE : 1);
}

void
fray_row_view_set_large (FrayRowView *self, gboolean is_large)
{
  FrayRowViewPrivate *priv = fray_row_view_get_instance_private (self);

  if (priv->is_large == is_large)
    return;
  priv->is_large = is_large;
  if (fray_canvas_get_timeline (FRAY_CANVAS (self)))
    fray_row_view_reshape (self, TRUE);
}

guint
fray_row_view_get_visible (FrayRowView *self, guint *first)
{
  FrayRowShape shape = get_shown_shape (self);
  double top = fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL);
  double height = MAX (fray_canvas_get_box (FRAY_CANVAS (self)).height - shape.head_height, 1);

  *first = MIN ((guint) (top / shape.row_height), shape.count);
  return MIN ((guint) ceil ((top + height) / shape.row_height), shape.count) - *first;
}

guint
fray_row_view_row_at (FrayRowView *self, double y)
{
  FrayRowShape shape = get_shown_shape (self);
  double row = (y - shape.head_height + fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL)) /
               shape.row_height;

  return y >= shape.head_height && row < shape.count ? (guint) row : FRAY_NO_INDEX;
}

static void
fit_width (FrayRowView *self)
{
  FrayRowViewClass *klass = FRAY_ROW_VIEW_GET_CLASS (self);
  GtkAdjustment *adjustment = fray_scrolling_canvas_get_adjustment (self, GTK_ORIENTATION_HORIZONTAL);
  double width = fray_canvas_get_box (FRAY_CANVAS (self)).width;
  double least = klass->measure_rows && get_shape (self).count > 0 ? klass->measure_rows (self) : 0;

  if (adjustment)
    gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, MAX (width, least), 30,
                              width * 0.9, width);
  fray_canvas_refresh (FRAY_CANVAS (self));
}

static void
fray_row_view_scrolled (FrayScrollingCanvas *canvas)
{
  fit_width (FRAY_ROW_VIEW (canvas));
}

void
fray_row_view_reshape (FrayRowView *self, gboolean follow)
{
  GtkAdjustment *adjustment = fray_scrolling_canvas_get_adjustment (self, GTK_ORIENTATION_VERTICAL);
  FrayRowShape shape = get_shown_shape (self);
  double height = fray_canvas_get_box (FRAY_CANVAS (self)).height;
  double room = height - shape.head_height;
  double top = fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL);

  if (follow) {
    double y = shape.current == FRAY_NO_INDEX ? 0 : shape.current * shape.row_height;
    double margin = CLAMP ((room - shape.row_height) / 3, 0, 2 * shape.row_height);
    top = MIN (MAX (top, y + shape.row_height + margin - room), y - margin);
  }
  if (adjustment)
    gtk_adjustment_configure (adjustment, top, 0,
                              MAX (shape.head_height + shape.count * shape.row_height + TAIL, height),
                              shape.row_height, MAX (room * 0.9, 1), height);
  fit_width (self);
}

static void
fray_row_view_follow (FrayCanvas *canvas)
{
  fray_row_view_reshape (FRAY_ROW_VIEW (canvas), TRUE);
}

static void
fray_row_view_describe (FrayCanvas *canvas)
{
  FrayRowView *self = FRAY_ROW_VIEW (canvas);
  FrayRowShape shape = get_shape (self);
  double top = shape.head_height - fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL);
  g_autofree char *current = shape.current == FRAY_NO_INDEX
                               ? g_strdup ("")
                               : FRAY_ROW_VIEW_GET_CLASS (self)->describe_row (self, shape.current);
  guint first = 0;
  guint count = fray_row_view_get_visible (self, &first);

  for (guint row = first; row < first + count; row++)
    fray_canvas_add_spot (
      canvas,
      (FrayBox){ 0, top + row * shape.row_height, fray_canvas_get_box (canvas).width, shape.row_height },
      NULL, FRAY_ROW_VIEW_GET_CLASS (self)->describe_row (self, row), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, current, -1);
}

static void
fray_row_view_clicked (FrayCanvas *canvas, const char *id, double x, double y)
{
  guint row = fray_row_view_row_at (FRAY_ROW_VIEW (canvas), y);

  if (row == FRAY_NO_INDEX)
    return;
  guint beat = FRAY_ROW_VIEW_GET_CLASS (canvas)->get_beat (FRAY_ROW_VIEW (canvas), row);
  fray_cursor_seek (fray_canvas_get_cursor (canvas), beat);
  if (fray_why_matters (fray_canvas_get_timeline (canvas), beat))
    fray_cursor_ask_why (fray_canvas_get_cursor (canvas), NULL, NULL);
}

static gboolean
move_by_rows (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  FrayRowView *self = FRAY_ROW_VIEW (widget);
  FrayCursor *cursor = fray_canvas_get_cursor (FRAY_CANVAS (self));
  FrayRowShape shape = get_shape (self);
  gint64 by = g_variant_get_int32 (arguments);
  gint64 row = shape.current == FRAY_NO_INDEX ? -1 : (gint64) shape.current;

  if (shape.count == 0)
    return FALSE;
  /* Several rows may stand for one beat, so it goes on until the cursor has moved. */
  int step = by > 0 ? 1 : -1;
  guint position = fray_cursor_get_position (cursor);
  for (row = CLAMP (row + by, 0, (gint64) shape.count - 1); row >= 0 && row < shape.count; row += step) {
    guint beat = FRAY_ROW_VIEW_GET_CLASS (self)->get_beat (self, (guint) row);
    gboolean moves = step > 0 ? beat > position : beat < position;
    if (moves) {
      fray_cursor_seek (cursor, beat);
      break;
    }
  }
  return TRUE;
}

/* The scrolled window around it would otherwise take these keys. */
static gboolean
move_to_end (GtkWidget *widget, GVariant *forward, gpointer data)
{
  fray_cursor_seek (fray_canvas_get_cursor (FRAY_CANVAS (widget)),
                    g_variant_get_boolean (forward) ? G_MAXUINT : 0);
  return TRUE;
}

static void
fray_row_view_class_init (FrayRowViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FrayCanvasClass *canvas_class = FRAY_CANVAS_CLASS (klass);

  FRAY_SCROLLING_CANVAS_CLASS (klass)->scrolled = fray_row_view_scrolled;
  canvas_class->moved = fray_row_view_follow;
  canvas_class->resized = fray_row_view_follow;
  canvas_class->describe = fray_row_view_describe;
  canvas_class->clicked = fray_row_view_clicked;
  gtk_widget_class_set_css_name (widget_class, "rowview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Home, 0, move_to_end, "b", FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_End, 0, move_to_end, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, move_by_rows, "i", -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, move_by_rows, "i", 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Up, 0, move_by_rows, "i", -10);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Down, 0, move_by_rows, "i", 10);
}

static void
fray_row_view_init (FrayRowView *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
