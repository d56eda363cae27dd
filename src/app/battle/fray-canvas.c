#include "app/battle/fray-canvas.h"

typedef struct {
  FrayBox box;
  char *id, *name, *details;
} Spot;

typedef struct {
  FrayCursor *cursor;
  GArray *spots;
  gboolean stale;      /* The spots are of what was shown before. */
  GPtrArray *children; /* One for each spot, as of the last idle moment. */
  guint idle;
  int width, height;
} FrayCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FrayCanvas, fray_canvas, GTK_TYPE_WIDGET)

#define PRIVATE(self) ((FrayCanvasPrivate *) fray_canvas_get_instance_private (FRAY_CANVAS (self)))

const FrayPalette *
fray_canvas_palette (void)
{
  return fray_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

gboolean
fray_canvas_may_animate (GtkWidget *widget)
{
  return adw_get_enable_animations (widget);
}

FrayCursor *
fray_canvas_get_cursor (FrayCanvas *self)
{
  return PRIVATE (self)->cursor;
}

FrayTimeline *
fray_canvas_get_timeline (FrayCanvas *self)
{
  return PRIVATE (self)->cursor ? fray_cursor_get_timeline (PRIVATE (self)->cursor) : NULL;
}

FrayBox
fray_canvas_get_box (FrayCanvas *self)
{
  return (FrayBox){ 0, 0, PRIVATE (self)->width, PRIVATE (self)->height };
}

static void
clear_spot (gpointer data)
{
  Spot *spot = data;

  g_free (spot->id);
  g_free (spot->name);
  g_free (spot->details);
}

void
fray_canvas_add_spot (FrayCanvas *self, FrayBox box, const char *id, char *name, char *details)
{
  Spot spot = { box, g_strdup (id) };

  spot.name = name;
  spot.details = details;
  g_array_append_val (PRIVATE (self)->spots, spot);
}

static GArray *
get_spots (FrayCanvas *self)
{
  FrayCanvasPrivate *priv = PRIVATE (self);

  if (priv->stale) {
    priv->stale = FALSE;
    g_array_set_size (priv->spots, 0);
    if (fray_canvas_get_timeline (self) && FRAY_CANVAS_GET_CLASS (self)->describe)
      FRAY_CANVAS_GET_CLASS (self)->describe (self);
  }
  return priv->spots;
}

static const Spot *
find_spot (FrayCanvas *self, double x, double y)
{
  GArray *spots = get_spots (self);

  for (guint i = spots->len; i > 0; i--) {
    const Spot *spot = &g_array_index (spots, Spot, i - 1);
    if (x >= spot->box.x && x < spot->box.x + spot->box.width && y >= spot->box.y &&
        y < spot->box.y + spot->box.height)
      return spot;
  }
  return NULL;
}

static gboolean
update_children (gpointer data)
{
  FrayCanvasPrivate *priv = PRIVATE (data);
  GArray *spots = get_spots (data);

  priv->idle = 0;
  if (priv->children->len > spots->len)
    g_ptr_array_set_size (priv->children, (int) spots->len);
  for (guint i = 0; i < spots->len; i++) {
    const Spot *spot = &g_array_index (spots, Spot, i);
    if (i == priv->children->len) {
      GtkWidget *child =
        g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_LABEL, "can-target", FALSE, NULL);
      gtk_widget_set_parent (child, data);
      g_ptr_array_add (priv->children, child);
    }
    gtk_accessible_update_property (priv->children->pdata[i], GTK_ACCESSIBLE_PROPERTY_LABEL, spot->name,
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spot->details ? spot->details : "",
                                    -1);
  }
  gtk_widget_queue_allocate (data);
  return G_SOURCE_REMOVE;
}

void
fray_canvas_refresh (FrayCanvas *self)
{
  FrayCanvasPrivate *priv = PRIVATE (self);

  priv->stale = TRUE;
  /* Later, so that a drag of the scrubber pays for this only now and then. */
  if (!priv->idle && priv->cursor)
    priv->idle = g_timeout_add (40, update_children, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_replaced (FrayCanvas *self)
{
  if (FRAY_CANVAS_GET_CLASS (self)->replaced)
    FRAY_CANVAS_GET_CLASS (self)->replaced (self);
}

static void
on_moved (FrayCanvas *self)
{
  if (FRAY_CANVAS_GET_CLASS (self)->moved)
    FRAY_CANVAS_GET_CLASS (self)->moved (self);
  fray_canvas_refresh (self);
}

void
fray_canvas_set_cursor (FrayCanvas *self, FrayCursor *cursor)
{
  PRIVATE (self)->cursor = g_object_ref (cursor);
  g_signal_connect_object (cursor, "replaced", G_CALLBACK (on_replaced), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
}

static void
on_pressed (FrayCanvas *self, int presses, double x, double y)
{
  const Spot *spot = find_spot (self, x, y);
  g_autofree char *id = spot ? g_strdup (spot->id) : NULL;

  if (gtk_widget_get_focusable (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  if (fray_canvas_get_timeline (self) && FRAY_CANVAS_GET_CLASS (self)->clicked)
    FRAY_CANVAS_GET_CLASS (self)->clicked (self, id, x, y);
}

static gboolean
fray_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const Spot *spot = by_keyboard ? NULL : find_spot (FRAY_CANVAS (widget), x, y);

  if (!spot)
    return FALSE;
  g_autofree char *text =
    g_strjoin ("\n", spot->name, spot->details && *spot->details ? spot->details : NULL, NULL);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ (int) spot->box.x, (int) spot->box.y,
                                                      (int) spot->box.width, (int) spot->box.height });
  return TRUE;
}

static void
fray_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FrayCanvasPrivate *priv = PRIVATE (widget);

  if (width != priv->width || height != priv->height) {
    priv->width = width;
    priv->height = height;
    if (FRAY_CANVAS_GET_CLASS (widget)->resized)
      FRAY_CANVAS_GET_CLASS (widget)->resized (FRAY_CANVAS (widget));
    fray_canvas_refresh (FRAY_CANVAS (widget));
  }
  for (guint i = 0; i < priv->children->len; i++) {
    FrayBox box = i < priv->spots->len ? g_array_index (priv->spots, Spot, i).box : (FrayBox){ 0 };
    gtk_widget_measure (priv->children->pdata[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate (
      priv->children->pdata[i],
      &(GtkAllocation){ (int) box.x, (int) box.y, MAX ((int) box.width, 0), MAX ((int) box.height, 0) }, -1);
  }
}

static void
fray_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FrayCanvasPrivate *priv = PRIVATE (widget);

  if (!fray_canvas_get_timeline (FRAY_CANVAS (widget)))
    return;
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, priv->width, priv->height));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  FRAY_CANVAS_GET_CLASS (widget)->draw (FRAY_CANVAS (widget), cr, layout);
  cairo_destroy (cr);
}

static void
fray_canvas_dispose (GObject *object)
{
  FrayCanvasPrivate *priv = PRIVATE (object);

  if (priv->cursor)
    g_signal_handlers_disconnect_by_data (priv->cursor, object);
  g_clear_object (&priv->cursor);
  g_clear_handle_id (&priv->idle, g_source_remove);
  g_ptr_array_set_size (priv->children, 0);
  G_OBJECT_CLASS (fray_canvas_parent_class)->dispose (object);
}

static void
fray_canvas_finalize (GObject *object)
{
  g_ptr_array_unref (PRIVATE (object)->children);
  g_array_unref (PRIVATE (object)->spots);
  G_OBJECT_CLASS (fray_canvas_parent_class)->finalize (object);
}

static void
fray_canvas_class_init (FrayCanvasClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_canvas_dispose;
  G_OBJECT_CLASS (klass)->finalize = fray_canvas_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = fray_canvas_size_allocate;
  GTK_WIDGET_CLASS (klass)->snapshot = fray_canvas_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = fray_canvas_query_tooltip;
}

static void
fray_canvas_init (FrayCanvas *self)
{
  FrayCanvasPrivate *priv = PRIVATE (self);
  GtkGesture *click = gtk_gesture_click_new ();

  priv->spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  g_array_set_clear_func (priv->spots, clear_spot);
  priv->children = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
