/* Tooltips, clicks, keys and accessibility for a pane that draws itself, all from its list of spots. */
#include "app/stage/fray-canvas.h"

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
  gboolean is_browsable, is_browsed; /* By the keyboard, which is then at the spot `current`. */
  guint current;
} FrayCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FrayCanvas, fray_canvas, GTK_TYPE_WIDGET)

#define PRIVATE(self) ((FrayCanvasPrivate *) fray_canvas_get_instance_private (FRAY_CANVAS (self)))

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

/* The spot that the keyboard is at, or NULL. */
static const Spot *
get_current (FrayCanvas *self)
{
  FrayCanvasPrivate *priv = PRIVATE (self);

  if (!priv->is_browsable || !gtk_widget_is_focus (GTK_WIDGET (self)))
    return NULL;
  GArray *spots = get_spots (self);
  if (spots->len == 0)
    return NULL;
  return &g_array_index (spots, Spot, MIN (priv->current, spots->len - 1));
}

static char *
dup_spot_text (const Spot *spot)
{
  return g_strjoin ("\n", spot->name, spot->details && *spot->details ? spot->details : NULL, NULL);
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
  if (get_current (data)) {
    g_autofree char *text = dup_spot_text (get_current (data));
    gtk_accessible_update_property (data, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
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

static void
on_played (FrayCanvas *self)
{
  if (FRAY_CANVAS_GET_CLASS (self)->played)
    FRAY_CANVAS_GET_CLASS (self)->played (self);
}

void
fray_canvas_set_cursor (FrayCanvas *self, FrayCursor *cursor)
{
  PRIVATE (self)->cursor = g_object_ref (cursor);
  g_signal_connect_object (cursor, "replaced", G_CALLBACK (on_replaced), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cursor, "played", G_CALLBACK (on_played), self, G_CONNECT_SWAPPED);
}

static void
on_pressed (FrayCanvas *self, int presses, double x, double y)
{
  const Spot *spot = find_spot (self, x, y);
  g_autofree char *id = spot ? g_strdup (spot->id) : NULL;

  if (gtk_widget_get_focusable (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  PRIVATE (self)->is_browsed = FALSE;
  if (fray_canvas_get_timeline (self) && FRAY_CANVAS_GET_CLASS (self)->clicked)
    FRAY_CANVAS_GET_CLASS (self)->clicked (self, id, x, y);
}

static void
on_focus_changed (FrayCanvas *self)
{
  PRIVATE (self)->is_browsed = TRUE;
  fray_canvas_refresh (self);
}

static gboolean
on_key (FrayCanvas *self, guint key, guint code, GdkModifierType state)
{
  const Spot *spot = get_current (self);
  GArray *spots = get_spots (self);
  int step = (key == GDK_KEY_Right || key == GDK_KEY_Down) - (key == GDK_KEY_Left || key == GDK_KEY_Up);

  if (!spot || state & gtk_accelerator_get_default_mod_mask ())
    return FALSE;
  if (step) {
    PRIVATE (self)->current =
      (MIN (PRIVATE (self)->current, spots->len - 1) + spots->len + step) % spots->len;
    on_focus_changed (self);
  } else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space) {
    g_autofree char *id = g_strdup (spot->id);
    FRAY_CANVAS_GET_CLASS (self)->clicked (self, id, spot->box.x, spot->box.y);
  } else {
    return FALSE;
  }
  return TRUE;
}

void
fray_canvas_allow_browsing (FrayCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  PRIVATE (self)->is_browsable = TRUE;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
}

void
fray_canvas_pause_browsing (FrayCanvas *self, gboolean paused)
{
  PRIVATE (self)->is_browsable = !paused;
}

/* Rings the spot, and writes what its tooltip would say in the far corner. GTK shows no tooltip for keys. */
static void
draw_current (FrayCanvas *self, cairo_t *cr, const Spot *spot)
{
  const FrayPalette *palette = fray_theme_palette ();
  FrayBox all = fray_box_inset (fray_canvas_get_box (self), 12);
  g_autofree char *text = dup_spot_text (spot);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width = 0, height = 0;

  pango_layout_set_width (layout, (int) (MAX (all.width, 2) / 2 * PANGO_SCALE));
  pango_layout_set_height (layout, (int) (MAX (all.height, 1) * PANGO_SCALE));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, &width, &height);
  FrayBox note = { all.x, all.y, width, height };
  if (2 * spot->box.x + spot->box.width < all.width)
    note.x += all.width - width;
  if (2 * spot->box.y + spot->box.height < all.height)
    note.y += all.height - height;

  fray_paint_outline (cr, fray_box_inset (spot->box, -3), 8, palette->ink, 2);
  fray_paint_fill (cr, fray_box_inset (note, -6), 6, palette->ink);
  fray_paint_color (cr, palette->paper);
  cairo_move_to (cr, note.x, note.y);
  pango_cairo_show_layout (cr, layout);
}

static gboolean
fray_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const Spot *spot = by_keyboard ? NULL : find_spot (FRAY_CANVAS (widget), x, y);

  if (!spot)
    return FALSE;
  g_autofree char *text = dup_spot_text (spot);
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
  if (priv->is_browsed && get_current (FRAY_CANVAS (widget)))
    draw_current (FRAY_CANVAS (widget), cr, get_current (FRAY_CANVAS (widget)));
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
  fray_theme_follow (GTK_WIDGET (self));
}
