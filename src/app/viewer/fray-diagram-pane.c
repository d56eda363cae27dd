/* The sequence diagram's widget: folding, hiding lifelines and selecting rows. */
#include "app/viewer/fray-diagram-pane.h"

#include "app/viewer/fray-diagram-dialog.h"
#include "app/widgets/fray-dialogs.h"
#include "draw/diagram/fray-diagram.h"

#include <glib/gi18n.h>

struct _FrayDiagramPane {
  FrayRowView parent_instance;
  FrayDiagram *diagram; /* NULL with no timeline. */
  guint anchor;         /* The beat from which rows are selected, as far as the cursor; or FRAY_NO_INDEX. */
  gboolean selecting;   /* The cursor is being moved to select more. */
};

G_DEFINE_FINAL_TYPE (FrayDiagramPane, fray_diagram_pane, FRAY_TYPE_ROW_VIEW)

static double
get_zoom (FrayDiagramPane *self)
{
  return fray_row_view_get_scale (FRAY_ROW_VIEW (self));
}

static guint
get_position (FrayDiagramPane *self)
{
  return fray_cursor_get_position (fray_canvas_get_cursor (FRAY_CANVAS (self)));
}

static FrayRowShape
fray_diagram_pane_get_shape (FrayRowView *view)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (view);

  return (FrayRowShape){ fray_diagram_count_rows (self->diagram),
                         fray_diagram_row_of (self->diagram, get_position (self)),
                         FRAY_DIAGRAM_ROW_HEIGHT * get_zoom (self),
                         FRAY_DIAGRAM_HEAD_HEIGHT * get_zoom (self) };
}

static char *
fray_diagram_pane_describe_row (FrayRowView *view, guint row)
{
  return fray_diagram_describe (FRAY_DIAGRAM_PANE (view)->diagram, row);
}

static guint
fray_diagram_pane_get_beat (FrayRowView *view, guint row)
{
  return fray_diagram_beat_at (FRAY_DIAGRAM_PANE (view)->diagram, row);
}

static GArray *
list_lifelines (FrayDiagramPane *self)
{
  guint first = 0;
  guint count = fray_row_view_get_visible (FRAY_ROW_VIEW (self), &first);
  guint anchor = fray_diagram_row_of (self->diagram, get_position (self));

  /* The rest of the round would give away who is yet to take part. */
  if (fray_cursor_hides_future (fray_canvas_get_cursor (FRAY_CANVAS (self))))
    return fray_diagram_lifelines (self->diagram, first, count);
  if (anchor < first || anchor >= first + count)
    anchor = MIN (first, fray_diagram_count_rows (self->diagram) - 1);
  return fray_diagram_steady_lifelines (self->diagram, first, count, anchor,
                                        fray_canvas_get_box (FRAY_CANVAS (self)).width / get_zoom (self));
}

/* In a presentation nobody scrolls sideways, so there the columns always fit. */
static double
find_least_width (FrayDiagramPane *self, const GArray *lifelines)
{
  if (fray_cursor_get_presenting (fray_canvas_get_cursor (FRAY_CANVAS (self))))
    return 0;
  return fray_diagram_least_width (lifelines->len);
}

static double
fray_diagram_pane_measure_rows (FrayRowView *view)
{
  g_autoptr (GArray) lifelines = list_lifelines (FRAY_DIAGRAM_PANE (view));
  return find_least_width (FRAY_DIAGRAM_PANE (view), lifelines) * get_zoom (FRAY_DIAGRAM_PANE (view));
}

/* Both are 0 when nothing is selected. */
static void
get_selection (FrayDiagramPane *self, guint *first, guint *end)
{
  *first = *end = 0;
  if (self->anchor == FRAY_NO_INDEX)
    return;
  *first = fray_diagram_row_of (self->diagram, MIN (self->anchor, get_position (self)));
  *end = fray_diagram_row_of (self->diagram, MAX (self->anchor, get_position (self))) + 1;
}

static void
select_to (FrayDiagramPane *self, guint row)
{
  if (row >= fray_diagram_count_rows (self->diagram))
    return;
  if (self->anchor == FRAY_NO_INDEX)
    self->anchor = get_position (self);
  self->selecting = TRUE;
  fray_cursor_seek (fray_canvas_get_cursor (FRAY_CANVAS (self)), fray_diagram_beat_at (self->diagram, row));
  self->selecting = FALSE;
}

static gboolean
select_by (GtkWidget *widget, GVariant *rows, gpointer data)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (widget);

  if (self->diagram)
    select_to (self, fray_diagram_row_of (self->diagram, get_position (self)) + g_variant_get_int32 (rows));
  return TRUE;
}

static void
export_rows (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (widget);
  guint first = 0, end = 0;

  if (!self->diagram)
    return;
  get_selection (self, &first, &end);
  fray_diagram_dialog_show (widget, self->diagram, get_position (self), first, end);
}

static void
fray_diagram_pane_draw (FrayCanvas *canvas, cairo_t *cr, PangoLayout *layout)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (canvas);
  g_autoptr (GArray) lifelines = list_lifelines (self);
  FrayBox box = fray_canvas_get_box (canvas);
  double zoom = get_zoom (self);
  FrayDiagramView view = {
    .lifelines = lifelines,
    .top = fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_VERTICAL) / zoom,
    .width = MAX (box.width / zoom, find_least_width (self, lifelines)),
    .height = box.height / zoom,
    .current = get_position (self),
    .palette = fray_theme_palette (),
    .hides_future = fray_cursor_hides_future (fray_canvas_get_cursor (canvas)),
  };

  get_selection (self, &view.selected_first, &view.selected_end);
  cairo_translate (cr, -fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_HORIZONTAL), 0);
  cairo_scale (cr, zoom, zoom);
  fray_diagram_draw (self->diagram, &view, cr, layout);
}

static void
fray_diagram_pane_replaced (FrayCanvas *canvas)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (canvas);

  g_clear_pointer (&self->diagram, fray_diagram_free);
  if (fray_canvas_get_timeline (canvas))
    self->diagram = fray_diagram_new (fray_canvas_get_timeline (canvas));
}

static void
fray_diagram_pane_moved (FrayCanvas *canvas)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (canvas);
  FrayCursor *cursor = fray_canvas_get_cursor (canvas);

  if (!self->selecting)
    self->anchor = FRAY_NO_INDEX;
  if (self->diagram)
    fray_diagram_reveal (self->diagram, get_position (self));
  /* A folded call shows its value, which may be what is asked. */
  if (self->diagram && fray_cursor_get_limit (cursor) == get_position (self) &&
      fray_cursor_get_beat (cursor)->kind == FRAY_BEAT_CALL)
    fray_diagram_set_folded (self->diagram, get_position (self), FALSE);
  FRAY_CANVAS_CLASS (fray_diagram_pane_parent_class)->moved (canvas);
}

static void
hide_lifeline (FrayDiagramPane *self, guint lifeline)
{
  fray_diagram_hide_lifeline (self->diagram, lifeline);
  fray_row_view_reshape (FRAY_ROW_VIEW (self), TRUE);
  if (fray_diagram_count_hidden (self->diagram) > 0)
    fray_dialogs_toast (GTK_WIDGET (self),
                        _ ("Click the head of Battle, or press Shift+H, to show all lifelines again"));
}

static void
click_head (FrayDiagramPane *self, double x)
{
  g_autoptr (GArray) lifelines = list_lifelines (self);
  double width = MAX (fray_canvas_get_box (FRAY_CANVAS (self)).width / get_zoom (self),
                      find_least_width (self, lifelines));
  double column =
    (x / get_zoom (self) - FRAY_DIAGRAM_GUTTER) / (width - FRAY_DIAGRAM_GUTTER) * lifelines->len;
  guint lifeline = g_array_index (lifelines, guint, (guint) CLAMP (column, 0, lifelines->len - 1));

  hide_lifeline (self, lifeline == FRAY_BATTLE_LIFELINE ? FRAY_NO_INDEX : lifeline);
}

static void
hide (GtkWidget *widget, const char *name, GVariant *hidden)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (widget);

  if (self->diagram)
    hide_lifeline (self, g_variant_get_boolean (hidden)
                           ? fray_cursor_get_beat (fray_canvas_get_cursor (FRAY_CANVAS (self)))->to
                           : FRAY_NO_INDEX);
}

static void
fray_diagram_pane_clicked (FrayCanvas *canvas, const char *id, double x, double y)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (canvas);
  guint row = fray_row_view_row_at (FRAY_ROW_VIEW (self), y);
  guint beat = row == FRAY_NO_INDEX ? 0 : fray_diagram_beat_at (self->diagram, row);
  GdkDevice *keyboard =
    gdk_seat_get_keyboard (gdk_display_get_default_seat (gtk_widget_get_display (GTK_WIDGET (self))));

  x += fray_scrolling_canvas_get_offset (self, GTK_ORIENTATION_HORIZONTAL);
  if (y < FRAY_DIAGRAM_HEAD_HEIGHT * get_zoom (self)) {
    click_head (self, x);
  } else if (keyboard && gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK) {
    select_to (self, row);
  } else if (x < FRAY_DIAGRAM_GUTTER * get_zoom (self) && fray_diagram_can_fold (self->diagram, beat)) {
    fray_diagram_set_folded (self->diagram, beat, !fray_diagram_is_folded (self->diagram, beat));
    fray_row_view_reshape (FRAY_ROW_VIEW (self), FALSE);
  } else {
    FRAY_CANVAS_CLASS (fray_diagram_pane_parent_class)->clicked (canvas, id, x, y);
  }
}

static void
fold (GtkWidget *widget, const char *name, GVariant *folded)
{
  FrayDiagramPane *self = FRAY_DIAGRAM_PANE (widget);

  if (self->diagram)
    fray_diagram_set_folded (self->diagram, get_position (self), g_variant_get_boolean (folded));
  fray_row_view_reshape (FRAY_ROW_VIEW (self), TRUE);
}

static void
fray_diagram_pane_finalize (GObject *object)
{
  g_clear_pointer (&FRAY_DIAGRAM_PANE (object)->diagram, fray_diagram_free);
  G_OBJECT_CLASS (fray_diagram_pane_parent_class)->finalize (object);
}

static void
fray_diagram_pane_class_init (FrayDiagramPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FrayCanvasClass *canvas_class = FRAY_CANVAS_CLASS (klass);
  FrayRowViewClass *row_class = FRAY_ROW_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fray_diagram_pane_finalize;
  canvas_class->draw = fray_diagram_pane_draw;
  canvas_class->replaced = fray_diagram_pane_replaced;
  canvas_class->moved = fray_diagram_pane_moved;
  canvas_class->clicked = fray_diagram_pane_clicked;
  row_class->get_shape = fray_diagram_pane_get_shape;
  row_class->describe_row = fray_diagram_pane_describe_row;
  row_class->get_beat = fray_diagram_pane_get_beat;
  row_class->measure_rows = fray_diagram_pane_measure_rows;
  gtk_widget_class_install_action (widget_class, "diagram.export", NULL, export_rows);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, GDK_SHIFT_MASK, select_by, "i", -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, GDK_SHIFT_MASK, select_by, "i", 1);
  gtk_widget_class_install_action (widget_class, "diagram.fold", "b", fold);
  gtk_widget_class_install_action (widget_class, "diagram.hide", "b", hide);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_h, 0, "diagram.hide", "b", TRUE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_h, GDK_SHIFT_MASK, "diagram.hide", "b", FALSE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "diagram.fold", "b", TRUE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "diagram.fold", "b", FALSE);
}

static void
fray_diagram_pane_init (FrayDiagramPane *self)
{
  self->anchor = FRAY_NO_INDEX;
}
